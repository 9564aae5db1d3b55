// Yosys techmaps that put the library's full-adder cell, which ABC cannot use by itself, into the
// trees of multipliers and long sums.

(* techmap_celltype = "$fa" *)
module split_row (A, B, C, X, Y);
  parameter WIDTH = 1;
  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;

  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) begin
    full_adder adder (.A(A[i]), .B(B[i]), .CIN(C[i]), .SUM(Y[i]), .COUT(X[i]));
  end
endmodule

// With a constant input, plain gates are smaller.
(* techmap_celltype = "full_adder" *)
module simplify_adder (A, B, CIN, SUM, COUT);
  parameter _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTMSK_CIN_ = 0;
  input A, B, CIN;
  output SUM, COUT;

  wire _TECHMAP_FAIL_ = !(_TECHMAP_CONSTMSK_A_ || _TECHMAP_CONSTMSK_B_ || _TECHMAP_CONSTMSK_CIN_);
  assign SUM = A ^ B ^ CIN;
  assign COUT = A & B | A & CIN | B & CIN;
endmodule
