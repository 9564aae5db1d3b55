// Makes the clock that an engine's link runs from, and paces it. Unless Async is set, that is the
// bus clock and the link's signals go straight through.
module kt_clock_manager
  import kt_job_pkg::*;
#(
    parameter bit Async = 1'b0
) (
    input logic clk_i,        // Never stops.
    input logic gated_clk_i,  // Runs while the wrapper has work.
    input logic rst_ni,

    input kt_settings_pkg::clock_t       settings_i,
    input logic                    [4:0] random_i,

    input  link_req_t bus_req_i,
    output link_rsp_t bus_rsp_o,

    output logic      link_clk_o,
    output logic      tick_o,
    output link_req_t link_req_o,
    input  link_rsp_t link_rsp_i
);
  logic pacer_clk;
  logic [1:0] divide;
  logic [2:0] skip;
  logic [4:0] random;

  if (Async) begin : g_async
    logic ring, ring_needed;

    kt_ring_clock oscillator (
        .rst_ni,
        .enable_i(ring_needed),
        .clk_o(ring)
    );

    // Reset selects the bus clock, so it ends in step with the link's clock too.
    kt_clock_mux mux (
        .clks_i({ring, clk_i}),
        .rst_ni,
        .select_i(settings_i.ring),
        .second_needed_o(ring_needed),
        .clk_o(link_clk_o)
    );

    kt_engine_crossing crossing (
        .rst_ni,
        .bus_clk_i(gated_clk_i),
        .bus_req_i,
        .bus_rsp_o,
        .link_clk_i(link_clk_o),
        .link_req_o,
        .link_rsp_i
    );

    kt_synchronizer #(
        .Bits($bits({divide, skip, random}))
    ) pace (
        .clk_i(link_clk_o),
        .rst_ni,
        .in_i({settings_i.divide, settings_i.skip, random_i}),
        .out_o({divide, skip, random})
    );

    assign pacer_clk = link_clk_o;
  end else begin : g_sync
    logic unused_ring;

    assign link_clk_o = clk_i;
    assign pacer_clk = gated_clk_i;
    assign link_req_o = bus_req_i;
    assign bus_rsp_o = link_rsp_i;
    assign {unused_ring, divide, skip, random} = {settings_i, random_i};
  end

  kt_clock_pacer pacer (
      .clk_i(pacer_clk),
      .rst_ni,
      .divide_i(divide),
      .skip_i(skip),
      .random_i(random),
      .tick_o
  );
endmodule
