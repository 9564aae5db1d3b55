// An adder for an FPGA, where a carry takes several cycles to cross a whole number. The sum is
// valid once the inputs have been steady for that long.
module kt_staged_adder #(
    parameter int unsigned Width  = 528,
    parameter int unsigned Cycles = 4
) (
    input  logic             clk_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic             carry_i,
    output logic [Width-1:0] sum_o,
    output logic             carry_o
);
  localparam int unsigned Bits = Width / Cycles;

  logic [Cycles-1:0] carries_in, carries_out;
  logic [Cycles-1:1] carries_q;

  assign carries_in = {carries_q, carry_i};
  assign carry_o = carries_out[Cycles-1];

  // The carry enters as a bit below both operands, so that each part is one sum of two terms.
  for (genvar i = 0; i < Cycles; i++) begin : g_part
    logic [Bits+1:0] a, b;
    logic unused_bit;

    assign a = {1'b0, a_i[Bits*i+:Bits], 1'b1};
    assign b = {1'b0, b_i[Bits*i+:Bits], carries_in[i]};
    assign {carries_out[i], sum_o[Bits*i+:Bits], unused_bit} = a + b;
  end

  always_ff @(posedge clk_i) carries_q <= carries_out[Cycles-2:0];
endmodule
