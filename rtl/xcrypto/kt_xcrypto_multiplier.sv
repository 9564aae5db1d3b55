// The products of all lanes, side by side. A long multiplication gives just that, if each bit of
// b_i meets only its own lane of a_i.
module kt_xcrypto_multiplier
  import kt_xcrypto_lanes_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input  width_t        width_i,
    input  logic          carryless_i,
    input  word_t         a_i,
    input  word_t         b_i,
    input  word_t         addend_i,     // Zero unless the lane is the whole word.
    output logic   [63:0] product_o
);
  function automatic word_t row(int position);
    return a_i & lane_around(width_i, position) & {32{b_i[position]}};
  endfunction

  function automatic logic [63:0] carryless();
    logic [63:0] sums[32];
    for (int i = 0; i < 32; i++) sums[i] = 64'(row(i)) << i;
    for (int count = 16; count > 0; count /= 2) begin
      for (int i = 0; i < count; i++) sums[i] = sums[2*i] ^ sums[2*i+1];
    end
    return sums[0] ^ 64'(addend_i);
  endfunction

  // Lanes of a byte or less.
  function automatic logic [63:0] narrow();
    logic [3:0][15:0] sums = '0;
    for (int i = 0; i < 32; i++) sums[i/8] += 16'(8'(row(i) >> i / 8 * 8)) << i % 8;
    return sums;
  endfunction

  // Wider lanes are written as products, for an FPGA's multipliers.
  function automatic logic [63:0] halves();
    return {32'(a_i[31:16]) * 32'(b_i[31:16]), 32'(a_i[15:0]) * 32'(b_i[15:0])};
  endfunction

  always_comb begin
    if (!carryless_i && width_i == WholeWord) product_o = 64'(a_i) * 64'(b_i) + 64'(addend_i);
    else if (carryless_i) product_o = carryless();
    else product_o = width_i[2] ? halves() : narrow();
  end
endmodule
