// The transformations of the block cipher (FIPS 197, section 5). Byte 0 of a block is in bits 7:0,
// so a column is a 32-bit word with row 0 in its low byte.
package kt_aes_cipher_pkg;
  localparam int unsigned MaxRounds = 14;

  typedef logic [3:0][31:0] state_t;

  typedef enum logic [1:0] {
    Key128,
    Key192,
    Key256
  } key_size_e;

  function automatic logic [3:0] rounds(key_size_e size);
    return size == Key128 ? 4'd10 : size == Key192 ? 4'd12 : 4'd14;
  endfunction

  // Rounds are numbered so that the last is MaxRounds for every key size. This is the first.
  function automatic logic [3:0] first_round(key_size_e size);
    return size == Key128 ? 4'd5 : size == Key192 ? 4'd3 : 4'd1;
  endfunction

  function automatic logic [127:0] reverse_bytes(logic [127:0] block);
    logic [127:0] reversed;
    for (int i = 0; i < 16; i++) reversed[8*i+:8] = block[8*(15-i)+:8];
    return reversed;
  endfunction

  // Moves each byte of a column up by `rows`. With one row, this is RotWord.
  function automatic logic [31:0] rotate(logic [31:0] column, int rows);
    return column >> 8 * rows | column << 32 - 8 * rows;
  endfunction

  function automatic logic [31:0] sub_word(logic [31:0] word, logic inverse);
    return {
      kt_aes_sbox_pkg::sbox(word[31:24], inverse),
      kt_aes_sbox_pkg::sbox(word[23:16], inverse),
      kt_aes_sbox_pkg::sbox(word[15:8], inverse),
      kt_aes_sbox_pkg::sbox(word[7:0], inverse)
    };
  endfunction

  // xTimes on the four bytes of a column at once.
  function automatic logic [31:0] double_column(logic [31:0] column);
    logic [31:0] carries = column >> 7 & 32'h0101_0101;
    return (column << 1 & 32'hfefe_fefe) ^ (carries << 4 | carries << 3 | carries << 1 | carries);
  endfunction

  function automatic logic [31:0] mix_column(logic [31:0] column);
    logic [31:0] pairs = column ^ rotate(column, 1);
    return double_column(pairs) ^ (rotate(column, 1) ^ rotate(pairs, 2));
  endfunction

  // InvMixColumns is MixColumns after this product with {04}x^2 + {05}.
  function automatic logic [31:0] premix_column(logic [31:0] column);
    return column ^ double_column(double_column(column ^ rotate(column, 2)));
  endfunction

  // The first half of a round: ShiftRows and SubBytes, or their inverses.
  function automatic state_t substitute(state_t state, logic inverse);
    state_t result;
    for (int c = 0; c < 4; c++) begin
      logic [31:0] odd_rows = inverse ? {state[(c+1)%4][31:16], state[(c+3)%4][15:0]}
                                      : {state[(c+3)%4][31:16], state[(c+1)%4][15:0]};
      logic [31:0] even_rows = {state[(c+2)%4][31:16], state[c][15:0]};
      result[c] = sub_word(odd_rows & 32'hff00_ff00 | even_rows & 32'h00ff_00ff, inverse);
    end
    return result;
  endfunction

  // The second half: MixColumns then AddRoundKey, or AddRoundKey then InvMixColumns. The last round
  // only adds its key.
  function automatic state_t mix(state_t state, state_t key, logic inverse);
    state_t result;
    for (int c = 0; c < 4; c++) begin
      result[c] = mix_column(inverse ? premix_column(state[c] ^ key[c]) : state[c]);
      if (!inverse) result[c] ^= key[c];
    end
    return result;
  endfunction
endpackage
