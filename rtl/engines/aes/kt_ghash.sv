// GHASH (SP 800-38D, 6.4): adds each block to the hash and multiplies by the subkey.
module kt_ghash #(
    parameter bit Fast = 1'b1  // One cycle for a block, not several.
) (
    input logic clk_i,
    input logic clear_i,

    input logic [127:0] subkey_i,

    input logic         load_i,    // Takes initial_i as the hash so far.
    input logic [127:0] initial_i,

    input  logic         valid_i,  // A cycle of work. block_i is steady until one with last_o.
    input  logic [127:0] block_i,
    output logic         last_o,

    output logic [127:0] hash_o
);
  localparam int unsigned DigitBits = kt_aes_pkg::ghash_digit_bits(Fast);
  localparam int unsigned Digits = 128 / DigitBits;

  // GCM puts the lowest power of x in a byte's highest bit. This converts either way.
  function automatic logic [127:0] reflect(logic [127:0] block);
    block = (block & {16{8'h0f}}) << 4 | block >> 4 & {16{8'h0f}};
    block = (block & {16{8'h33}}) << 2 | block >> 2 & {16{8'h33}};
    return (block & {16{8'h55}}) << 1 | block >> 1 & {16{8'h55}};
  endfunction

  // Reduces modulo x^128 + x^7 + x^2 + x + 1. The first fold overflows by seven bits at most.
  function automatic logic [127:0] reduce(logic [255:0] product);
    logic [127:0] high = product[255:128];
    high ^= (high >> 121 ^ high >> 126) ^ high >> 127;
    return product[127:0] ^ (high ^ high << 1) ^ (high << 2 ^ high << 7);
  endfunction

  logic [Digits-1:0][DigitBits-1:0] subkey, factor;
  logic [DigitBits-1:0] digit;
  logic [2*DigitBits-1:0] products[Digits];
  logic [127:0] earlier, sum;

  assign subkey = reflect(subkey_i);
  assign factor = reflect(hash_o ^ block_i);

  for (genvar i = 0; i < Digits; i++) begin : gen_product
    kt_clmul #(
        .Width(DigitBits)
    ) u_clmul (
        .a_i(subkey[i]),
        .b_i(digit),
        .product_o(products[i])
    );
  end

  // Horner's rule over the factor's digits, from the highest down.
  always_comb begin
    logic [255:0] unreduced;
    unreduced = 256'(earlier) << DigitBits;
    for (int i = 0; i < Digits; i++) unreduced[i*DigitBits+:2*DigitBits] ^= products[i];
    sum = reduce(unreduced);
  end

  if (Fast) begin : gen_whole
    assign digit = factor;
    assign earlier = '0;
    assign last_o = 1'b1;
  end else begin : gen_digits
    logic [$clog2(Digits)-1:0] index_q;
    logic [127:0] sum_q;

    always_ff @(posedge clk_i) begin
      if (clear_i || (valid_i && last_o)) begin
        index_q <= '1;
        sum_q <= '0;
      end else if (valid_i) begin
        index_q <= index_q - 1'b1;
        sum_q <= sum;
      end
    end

    assign digit = factor[index_q];
    assign earlier = sum_q;
    assign last_o = index_q == 0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) hash_o <= '0;
    else if (load_i) hash_o <= initial_i;
    else if (valid_i && last_o) hash_o <= reflect(sum);
  end
endmodule
