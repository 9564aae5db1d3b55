// The two parts that kt_xcrypto_checks takes as given, since a solver manages them only alone: the
// multiplier and InvMixColumns. No output may rise.
module kt_xcrypto_part_checks (
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic [10:0] wrong_o  // Five widths of integer product, five carry-less, the column.
);
  logic [31:0] unmixed;

  assign unmixed = kt_xcrypto_meaning_pkg::mixed(a_i, 32'h09_0d_0b_0e);
  assign wrong_o[10] = kt_aes_cipher_pkg::unmix_column(a_i) != unmixed;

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

      assign wrong_o[5*carryless+width-1] = product != expected;
    end
  end
endmodule
