// Takes the tile through a panic: one strike, then flushing until all is overwritten.
module kt_panic (
    input logic clk_i,
    input logic rst_ni,

    input logic partial_i,
    input logic full_i,
    input logic hold_i,     // The pin is still high.
    input logic quiet_i,    // The engines and the key store have wiped themselves.

    output kt_settings_pkg::panic_t panic_o,
    output logic                    halted_o
);
  // Long enough for the DMA's queues, and for the slowest engine clock to notice.
  localparam logic [6:0] LeastCycles = 7'd64;

  logic strike_q, flushing_q;
  logic [6:0] cycles_q;

  assign panic_o = '{strike: strike_q, flushing: flushing_q, closed: flushing_q || halted_o};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {strike_q, flushing_q, halted_o, cycles_q} <= '0;
    end else begin
      strike_q <= partial_i || full_i;
      if (full_i) halted_o <= 1'b1;
      if (partial_i || full_i) {flushing_q, cycles_q} <= {1'b1, LeastCycles};
      else if (cycles_q != 0) cycles_q <= cycles_q - 1'b1;
      else if (quiet_i && !hold_i) flushing_q <= 1'b0;
    end
  end
endmodule
