// Stores the round keys by the round that adds them: 0 for the key that precedes the rounds, then
// first_round() to MaxRounds.
module kt_aes_round_keys
  import kt_aes_cipher_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input key_size_e size_i,
    input logic      reverse_i, // Stores the keys in the order of the inverse cipher.

    input logic         write_i,
    input logic   [3:0] index_i,  // In the order of the key expansion.
    input state_t       key_i,

    output state_t keys_o[MaxRounds+1]
);
  logic [3:0] position, round;

  assign position = reverse_i ? rounds(size_i) - index_i : index_i;
  assign round = position == 0 ? '0 : position + first_round(size_i) - 1'b1;

  for (genvar i = 0; i <= MaxRounds; i++) begin : gen_key
    state_t key_q;
    logic take, keep;

    assign take = !clear_i && write_i && round == i;
    assign keep = !clear_i && !take;

    // One AND-OR gate per bit, which is smaller than a multiplexer with a clear.
    always_ff @(posedge clk_i) key_q <= (take ? key_i : '0) | (keep ? key_q : '0);

    assign keys_o[i] = key_q;
  end
endmodule
