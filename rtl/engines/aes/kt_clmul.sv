// The product of two polynomials over GF(2). Karatsuba's method makes it from three products of
// half the width, down to a width at which its additions cost as much as they save.
module kt_clmul #(
    parameter int unsigned Width = 128  // A power of two.
) (
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [2*Width-1:0] product_o
);
  localparam int unsigned SchoolbookWidth = 16;
  localparam int unsigned Half = Width / 2;

  if (Width <= SchoolbookWidth) begin : gen_schoolbook
    // The rows are summed as a tree: node n is the sum of nodes 2n and 2n + 1.
    always_comb begin
      logic [2*Width-1:0] nodes[1:2*Width-1];
      for (int i = 0; i < Width; i++) nodes[Width+i] = (2 * Width)'(a_i & {Width{b_i[i]}}) << i;
      for (int n = Width - 1; n > 0; n--) nodes[n] = nodes[2*n] ^ nodes[2*n+1];
      product_o = nodes[1];
    end
  end else begin : gen_karatsuba
    logic [Width-1:0] low, high, both;

    kt_clmul #(
        .Width(Half)
    ) u_low (
        .a_i(a_i[0+:Half]),
        .b_i(b_i[0+:Half]),
        .product_o(low)
    );

    kt_clmul #(
        .Width(Half)
    ) u_high (
        .a_i(a_i[Half+:Half]),
        .b_i(b_i[Half+:Half]),
        .product_o(high)
    );

    kt_clmul #(
        .Width(Half)
    ) u_both (
        .a_i(a_i[0+:Half] ^ a_i[Half+:Half]),
        .b_i(b_i[0+:Half] ^ b_i[Half+:Half]),
        .product_o(both)
    );

    assign product_o = {high, low} ^ {Half'(0), both ^ (high ^ low), Half'(0)};
  end
endmodule
