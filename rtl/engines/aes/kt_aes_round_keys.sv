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
    kt_wiped_register #(
        .Bits($bits(state_t))
    ) u_key (
        .clk_i,
        .clear_i,
        .load_i(write_i && round == i),
        .d_i(key_i),
        .q_o(keys_o[i])
    );
  end
endmodule
