// Three multipliers: two alike, and one with a constant operand. Each hands a_i on to the next.
module products (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            enable_i,
    input  logic [4:0]      a_i,
    input  logic [1:0][4:0] b_i,
    output logic [2:0][9:0] products_o,
    output logic [4:0]      a_o
);
  logic [4:0] a[4];
  logic [2:0][4:0] b;

  assign a[0] = a_i;
  assign b = {5'd21, b_i};
  assign a_o = a[3];

  for (genvar i = 0; i < 3; i++) begin : gen_product
    product u_product (
        .clk_i,
        .rst_ni,
        .enable_i,
        .a_i(a[i]),
        .b_i(b[i]),
        .product_o(products_o[i]),
        .a_o(a[i+1])
    );
  end
endmodule
