// mul, mulh, mulhsu and mulhu, within the cycle.
module kt_cpu_multiplier
  import kt_cpu_pkg::*;
(
    input  logic  [1:0] op_i,     // The low bits of funct3.
    input  word_t       a_i,
    input  word_t       b_i,
    output word_t       result_o
);
  localparam logic [1:0] Mul = 2'd0, Mulh = 2'd1, Mulhsu = 2'd2;

  // Read as unsigned, a negative operand is 2^32 too large. Taking the excess off again costs two
  // rows of adders, where extending the signs would cost half an array.
  word_t a_excess, b_excess;
  logic [63:0] product;

  assign a_excess = a_i[31] && op_i inside {Mulh, Mulhsu} ? b_i : '0;
  assign b_excess = b_i[31] && op_i == Mulh ? a_i : '0;
  assign product = 64'(a_i) * 64'(b_i) - {a_excess, 32'b0} - {b_excess, 32'b0};
  assign result_o = op_i == Mul ? product[31:0] : product[63:32];
endmodule
