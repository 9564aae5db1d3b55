// Eight registers, each of which inverts the one before it.
module toggles (
    input  logic clk_i,
    input  logic bit_i,
    output logic bit_o
);
  logic [7:0] chain_q;

  always_ff @(posedge clk_i) chain_q <= ~{chain_q[6:0], bit_i};

  assign bit_o = chain_q[7];
endmodule
