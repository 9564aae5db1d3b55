// The second stage: what an instruction makes of XCrypto's registers. For a load, that is the word
// that its data goes into.
module kt_xcrypto_execute
  import kt_xcrypto_bits_pkg::*;
  import kt_xcrypto_encodings_pkg::*;
  import kt_xcrypto_lanes_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input word_t      instruction_i,
    input word_t      data_i,         // From the first stage.
    input registers_t registers_i,

    output logic  [2:0] pair_o,    // An even register and the next.
    output logic  [1:0] halves_o,  // Which of the two are written.
    output word_t [1:0] result_o
);
  word_t i, a, b, c, old, word;
  word_t [1:0] old_pair;
  logic [63:0] product, shifted;
  logic is_long;
  width_t width;

  assign i = instruction_i;
  assign is_long = i[14:12] == 3'b111 && !i[19];
  assign width = i[14] ? WholeWord : i[31:29];
  assign pair_o = is_long ? i[9:7] : i[10:8];
  assign halves_o = is_long ? 2'b11 : {i[7], !i[7]};

  assign a = registers_i[crs1(i)];
  assign b = registers_i[crs2(i)];
  assign c = registers_i[crs3(i)];
  assign old_pair = registers_i[2*pair_o+:2];
  assign old = old_pair[i[7]];

  kt_xcrypto_multiplier multiplier (
      .width_i(width),
      .carryless_i(i inside {PclmulL, PclmulH, Mclmul3}),
      .a_i(a),
      .b_i(b),
      .addend_i(i[14] ? c : '0),
      .product_o(product)
  );

  kt_xcrypto_shifter shifter (
      .instruction_i,
      .a_i(a),
      .b_i(b),
      .c_i(c),
      .old_i(old),
      .result_o(shifted)
  );

  function automatic logic [63:0] long_sum();
    logic subtracts = i inside {Msub2, Msub3};
    logic carry = subtracts ^ (i inside {Madd3, Msub3} && c[0]);
    logic [63:0] base = i inside {Macc1, Macc2} ? old_pair : '0;
    logic [63:0] term = i ==? Macc1 ? '0 : 64'(b) ^ {64{subtracts}};
    return base + 64'(a) + term + 64'(carry);
  endfunction

  function automatic word_t aes_substituted();
    word_t bytes = kt_aes_cipher_pkg::sub_word({b[31:24], a[23:16], b[15:8], a[7:0]}, i[19]);
    return i inside {AessubEncrot, AessubDecrot} ? kt_aes_cipher_pkg::rotate(bytes, 3) : bytes;
  endfunction

  // A load into the lowest part of a register clears the rest.
  function automatic word_t kept();
    part_t loaded = part(i, 2'd0);
    return loaded.first == 0 ? '0 : old;
  endfunction

  always_comb begin
    unique case (i) inside
      Gpr2Xcr, Rngsamp, GatherB, GatherH: word = data_i;
      LdBu, LdHu, LdrBu, LdrHu: word = kept();
      CmovT, CmovF: word = (b != 0) == (i ==? CmovT) ? a : old;
      LdLiu: word = {old[31:16], i[31:21], i[19:15]};
      LdHiu: word = {i[31:21], i[19:15], old[15:0]};
      Bop: word = boolean(i[31:24], old, a, b);
      Lut: word = look_up({c, b}, a);
      Bmv: word = with_bit(old, i[26:22], a[i[31:27]]);
      Pbit: word = butterfly(old, a, i[31:27], 1'b0);
      Ipbit: word = butterfly(old, a, i[31:27], 1'b1);
      Pbyte: word = pick_bytes(a, i[31:24]);
      Padd, Psub: word = lane_sums(width, a, b, i ==? Psub);
      AessubEnc, AessubEncrot, AessubDec, AessubDecrot: word = aes_substituted();
      AesmixEnc: word = kt_aes_cipher_pkg::mix_column({b[31:16], a[15:0]});
      AesmixDec: word = kt_aes_cipher_pkg::unmix_column({b[31:16], a[15:0]});
      default: word = shifted[31:0];
    endcase
  end

  // A product comes last, so it is chosen last.
  always_comb begin
    unique case (i) inside
      Mmul3, Mclmul3: result_o = product;
      PmulL, PmulH, PclmulL, PclmulH: result_o = {2{lane_halves(width, product, i[11])}};
      Madd2, Madd3, Msub2, Msub3, Macc1, Macc2: result_o = long_sum();
      Msll, MsllI, Msrl, MsrlI: result_o = shifted;
      default: result_o = {2{word}};
    endcase
  end
endmodule
