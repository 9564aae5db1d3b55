// The bit-oriented instructions that need no shifter.
package kt_xcrypto_bits_pkg;
  import kt_xcrypto_pkg::*;

  function automatic word_t boolean(logic [7:0] truth, word_t x, word_t y, word_t z);
    word_t result;
    for (int i = 0; i < 32; i++) result[i] = truth[{x[i], y[i], z[i]}];
    return result;
  endfunction

  function automatic word_t look_up(logic [15:0][3:0] entries, logic [7:0][3:0] nibbles);
    for (int i = 0; i < 8; i++) nibbles[i] = entries[nibbles[i]];
    return nibbles;
  endfunction

  function automatic word_t with_bit(word_t word, logic [4:0] position, logic value);
    word[position] = value;
    return word;
  endfunction

  function automatic word_t pick_bytes(logic [3:0][7:0] bytes, logic [3:0][1:0] picks);
    return {bytes[picks[0]], bytes[picks[1]], bytes[picks[2]], bytes[picks[3]]};
  endfunction

  // In each layer that is on, a bit that is not to stay takes its partner's value.
  function automatic word_t butterfly(word_t word, word_t stays, logic [4:0] layers,
                                      logic backward);
    for (int layer = 0; layer < 5; layer++) begin
      int distance = backward ? 16 >> layer : 1 << layer;
      word_t partners;
      for (int i = 0; i < 32; i++) partners[i] = word[i^distance];
      if (layers[layer]) word = word & stays | partners & ~stays;
    end
    return word;
  endfunction
endpackage
