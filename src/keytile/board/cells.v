// Two rules for Yosys's techmap.

// Gives every sum a carry chain of its own. Yosys would merge sums into trees of full adders, which
// take twice the LUTs.
(* techmap_celltype = "$add $sub" *)
module carry_chain (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  localparam [0:0] Subtracts = _TECHMAP_CELLTYPE_ == "$sub";

  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire [Y_WIDTH-1:0] X, CO;

  \$alu #(
      .A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)
  ) _TECHMAP_REPLACE_ (.A(A), .B(B), .CI(Subtracts), .BI(Subtracts), .X(X), .Y(Y), .CO(CO));
endmodule

// A ring's stage is a black box until the logic is mapped, and then one LUT.
module kt_ring_gate (input enable_i, input in_i, output out_o);
  (* ring *)
  LUT4 #(.INIT(16'h0fff)) _TECHMAP_REPLACE_ (.A(1'b0), .B(1'b0), .C(enable_i), .D(in_i), .Z(out_o));
endmodule
