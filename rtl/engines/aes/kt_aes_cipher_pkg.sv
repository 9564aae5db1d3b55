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

  // InvMixColumns has the matrix of MixColumns, plus {04} on alternate bytes and {08} on all.
  function automatic logic [31:0] unmix_column(logic [31:0] column);
    logic [31:0] pairs = column ^ rotate(column, 1);
    logic [31:0] alternate = double_column(double_column(column ^ rotate(column, 2)));
    logic [31:0] all = double_column(double_column(double_column(pairs ^ rotate(pairs, 2))));
    return (mix_column(column) ^ alternate) ^ all;
  endfunction

  function automatic state_t sub_bytes(state_t state, logic inverse);
    for (int c = 0; c < 4; c++) state[c] = sub_word(state[c], inverse);
    return state;
  endfunction

  // Column c after ShiftRows, with a `step` of 1, or after InvShiftRows, with 3.
  function automatic logic [31:0] shifted_column(state_t state, int c, int step);
    return {
      state[(c+3*step)%4][31:24], state[(c+2*step)%4][23:16], state[(c+step)%4][15:8], state[c][7:0]
    };
  endfunction

  // The rest of a round after sub_bytes(). The directions share no logic here, because one
  // multiplexer at the end is faster than several along the way.
  function automatic state_t finish_round(state_t substituted, state_t key, logic inverse);
    state_t state;
    for (int c = 0; c < 4; c++) begin
      if (inverse) state[c] = unmix_column(shifted_column(substituted, c, 3) ^ key[c]);
      else state[c] = mix_column(shifted_column(substituted, c, 1)) ^ key[c];
    end
    return state;
  endfunction

  // Likewise for the last round, which does not mix.
  function automatic state_t finish_last_round(state_t substituted, state_t key, logic inverse);
    state_t state;
    for (int c = 0; c < 4; c++) begin
      if (inverse) state[c] = shifted_column(substituted, c, 3) ^ key[c];
      else state[c] = shifted_column(substituted, c, 1) ^ key[c];
    end
    return state;
  endfunction
endpackage
