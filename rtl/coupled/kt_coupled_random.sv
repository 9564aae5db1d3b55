// A word of the fast generator in every cycle. It is not the instance that picks the cycles which
// engines skip, since one word gives the next away.
module kt_coupled_random (
    input logic clk_i,
    input logic rst_ni,

    output logic        ready_o,  // The rings have stirred every cell since reset.
    input  logic        take_i,
    output logic [31:0] word_o
);
  logic clk;
  logic [8:0] age_q;

  assign ready_o = age_q[8];

  kt_clock_gate gate (
      .clk_i,
      .enable_i(take_i || !ready_o),
      .clk_o(clk)
  );

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) age_q <= '0;
    else if (!ready_o) age_q <= age_q + 1'b1;
  end

  kt_fast_random generator (
      .clk_i(clk),
      .rst_ni,
      .word_o
  );
endmodule
