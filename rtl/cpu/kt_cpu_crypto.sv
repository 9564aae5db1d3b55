// The two-operand instructions of Zbc, Zbkx, Zkne, Zknd and Zknh, within the cycle.
module kt_cpu_crypto
  import kt_cpu_pkg::*;
(
    input  crypto_op_e       op_i,
    input  logic       [1:0] byte_select_i,  // An AES instruction's bs.
    input  word_t            a_i,
    input  word_t            b_i,
    output word_t            result_o
);
  // What one byte of b_i adds to its column in a round.
  function automatic word_t aes_column();
    logic inverse = op_i inside {CryptoAesDsi, CryptoAesDsmi};
    word_t column = 32'(kt_aes_sbox_pkg::sbox(b_i[8*byte_select_i+:8], inverse));
    if (op_i == CryptoAesEsmi) column = kt_aes_cipher_pkg::mix_column(column);
    if (op_i == CryptoAesDsmi) column = kt_aes_cipher_pkg::unmix_column(column);
    return 32'({column, column} << 8 * byte_select_i >> 32);
  endfunction

  // Each element of b_i is an index into a_i. One that is out of range gives zero.
  function automatic word_t crossbar4();
    word_t picked;
    for (int i = 0; i < 32; i += 4) picked[i+:4] = b_i[i+3] ? '0 : a_i[4*b_i[i+:3]+:4];
    return picked;
  endfunction

  function automatic word_t crossbar8();
    word_t picked;
    for (int i = 0; i < 32; i += 8) picked[i+:8] = b_i[i+2+:6] != '0 ? '0 : a_i[8*b_i[i+:2]+:8];
    return picked;
  endfunction

  logic [63:0] product;

  kt_clmul #(
      .Width(32)
  ) u_clmul (
      .a_i,
      .b_i,
      .product_o(product)
  );

  // A SHA-512 instruction gives the half of the result that a_i is of the operand.
  always_comb begin
    result_o = '0;
    if (op_i != CryptoNone) begin
      case (op_i)
        CryptoClmul: result_o = product[31:0];
        CryptoClmulr: result_o = product[62:31];
        CryptoClmulh: result_o = product[63:32];
        CryptoXperm4: result_o = crossbar4();
        CryptoXperm8: result_o = crossbar8();
        CryptoSum0r: result_o = 32'(kt_sha2_pkg::sum0({b_i, a_i}, 1'b1));
        CryptoSum1r: result_o = 32'(kt_sha2_pkg::sum1({b_i, a_i}, 1'b1));
        CryptoSig0l: result_o = 32'(kt_sha2_pkg::sigma0({b_i, a_i}, 1'b1));
        CryptoSig1l: result_o = 32'(kt_sha2_pkg::sigma1({b_i, a_i}, 1'b1));
        CryptoSig0h: result_o = 32'(kt_sha2_pkg::sigma0({a_i, b_i}, 1'b1) >> 32);
        CryptoSig1h: result_o = 32'(kt_sha2_pkg::sigma1({a_i, b_i}, 1'b1) >> 32);
        default: result_o = a_i ^ aes_column();
      endcase
    end
  end
endmodule
