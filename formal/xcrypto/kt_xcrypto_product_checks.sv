// XCrypto's multiplier against a product for each lane. No bit of wrong_o may rise.
module kt_xcrypto_product_checks (
    input  logic [31:0]      a_i,
    input  logic [31:0]      b_i,
    input  logic [31:0]      c_i,
    output logic [ 1:0][5:1] wrong_o  // By whether it is carry-less, and by width.
);
  for (genvar carryless = 0; carryless < 2; carryless++) begin : g_kind
    for (genvar width = 1; width <= 5; width++) begin : g_width
      localparam int Bits = 1 << width;
      logic [63:0] product, expected;
      logic [31:0] addend;

      assign addend = Bits == 32 ? c_i : '0;

      kt_xcrypto_multiplier dut (
          .width_i(3'(width)),
          .carryless_i(1'(carryless)),
          .a_i,
          .b_i,
          .addend_i(addend),
          .product_o(product)
      );

      always_comb begin
        for (int n = 0; n < 32; n += Bits) begin
          logic [2*Bits-1:0] a, b, sum;
          {a, b, sum} = {(2 * Bits)'(a_i[n+:Bits]), (2 * Bits)'(b_i[n+:Bits]), (2 * Bits)'(addend)};
          if (carryless) for (int k = 0; k < Bits; k++) sum ^= b[k] ? a << k : '0;
          else sum += a * b;
          expected[2*n+:2*Bits] = sum;
        end
      end

      assign wrong_o[carryless][width] = product != expected;
    end
  end
endmodule
