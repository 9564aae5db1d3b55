// Carries a link's signals between the bus clock and an engine's own.
//
// `run` crosses in four phases: it stays up until the engine's side is active, and the next job
// waits until that side is no longer. The command and the error do not change meanwhile. Levels
// come back through three registers and pointers through two, so no level overtakes a beat.
module kt_engine_crossing
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
(
    input logic rst_ni,

    input  logic      bus_clk_i,
    input  link_req_t bus_req_i,
    output link_rsp_t bus_rsp_o,

    input  logic      link_clk_i,
    output link_req_t link_req_o,
    input  link_rsp_t link_rsp_i
);
  logic run_q, wipe_q, active, finished, wiped, feeding, in_ready, drained, out_valid;
  logic run, wipe, active_q, finished_q, wiped_q, in_valid, out_ready, unused_drained;
  beat_t in;
  block_t out;

  always_ff @(posedge bus_clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {run_q, wipe_q} <= '0;
    end else begin
      run_q <= bus_req_i.run || run_q && !active;
      wipe_q <= wipe_q ? !wiped || bus_req_i.wipe : bus_req_i.wipe && !wiped;
    end
  end

  kt_synchronizer #(
      .Bits(2)
  ) to_link (
      .clk_i(link_clk_i),
      .rst_ni,
      .in_i({run_q, wipe_q}),
      .out_o({run, wipe})
  );

  always_ff @(posedge link_clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {active_q, finished_q, wiped_q} <= '0;
    end else begin
      active_q <= run || active_q && !link_rsp_i.idle;
      finished_q <= run && link_rsp_i.finished;
      wiped_q <= wipe && (wiped_q || link_rsp_i.idle);
    end
  end

  kt_synchronizer #(
      .Bits(3),
      .Stages(3)
  ) to_bus (
      .clk_i(bus_clk_i),
      .rst_ni,
      .in_i({active_q, finished_q, wiped_q}),
      .out_o({active, finished, wiped})
  );

  // Between jobs, each reader drops what is left and each writer overwrites it.
  assign feeding = bus_req_i.run && active;

  kt_crossing_fifo #(
      .Bits($bits(beat_t))
  ) inputs (
      .rst_ni,
      .in_clk_i(bus_clk_i),
      .in_valid_i(feeding && bus_req_i.in_valid),
      .in_ready_o(in_ready),
      .in_i(bus_req_i.in),
      .wipe_i(!run_q && !active),
      .drained_o(drained),
      .out_clk_i(link_clk_i),
      .out_valid_o(in_valid),
      .out_ready_i(!run || link_rsp_i.in_ready),
      .out_o(in)
  );

  kt_crossing_fifo #(
      .Bits($bits(block_t))
  ) outputs (
      .rst_ni,
      .in_clk_i(link_clk_i),
      .in_valid_i(run && link_rsp_i.out_valid),
      .in_ready_o(out_ready),
      .in_i(link_rsp_i.out),
      .wipe_i(!run),
      .drained_o(unused_drained),
      .out_clk_i(bus_clk_i),
      .out_valid_o(out_valid),
      .out_ready_i(!bus_req_i.run || bus_req_i.out_ready),
      .out_o(out)
  );

  assign link_req_o = '{
          run: run,
          wipe: wipe,
          in_valid: in_valid,
          in: in,
          out_ready: out_ready
      };

  logic quiet;

  assign quiet = !run_q && !active && drained && !out_valid;
  assign bus_rsp_o = '{
          idle: quiet && wipe_q == wiped && wiped == bus_req_i.wipe,
          finished: finished && !out_valid,
          error: link_rsp_i.error,
          in_ready: feeding && in_ready,
          out_valid: bus_req_i.run && out_valid,
          out: out
      };
endmodule
