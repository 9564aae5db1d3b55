// The AES block cipher with its key expansion. A block that enters in one cycle is at the output Nr
// cycles later, straight from the logic of the last round. So a chained mode can feed it back in
// that same cycle, and loses none.
module kt_aes_cipher
  import kt_aes_cipher_pkg::*;
#(
    parameter bit  Fast     = 1'b1,  // Takes a block in every cycle, not one in Nr.
    parameter type ticket_t = logic  // Travels beside each block.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,   // Drops every block and overwrites every key.
    input logic advance_i, // Low freezes the blocks, though not the key expansion.

    input logic expand_i,  // Takes key_i. No block may be inside, but for one that is leaving.
    input logic [255:0] key_i,
    input key_size_e size_i,  // Steady from the cycle after expand_i.
    input logic inverse_i,  // Likewise if Fast. Otherwise each block has its own direction.

    output logic    ready_o,
    input  logic    valid_i,  // Only with ready_o.
    input  state_t  block_i,
    input  ticket_t ticket_i,

    output logic    valid_o,
    output state_t  block_o,
    output ticket_t ticket_o,
    output logic    idle_o     // No block is inside and the key is expanded.
);
  logic expanding, keys_ready, empty;
  logic [3:0] key_index;
  state_t round_key, keys[MaxRounds+1];

  kt_aes_key_schedule u_schedule (
      .clk_i,
      .rst_ni,
      .clear_i,
      .start_i(expand_i),
      .key_i,
      .size_i,
      .valid_o(expanding),
      .index_o(key_index),
      .round_key_o(round_key)
  );

  kt_aes_round_keys u_keys (
      .clk_i,
      .clear_i,
      .size_i,
      .reverse_i(Fast && inverse_i),
      .write_i(expanding),
      .index_i(key_index),
      .key_i(round_key),
      .keys_o(keys)
  );

  // Encryption follows one round behind the expansion. Decryption starts from its last key.
  assign keys_ready = !expanding || (!inverse_i && key_index != 0);
  assign ready_o = keys_ready && (Fast || empty || valid_o);
  assign idle_o = empty && !expanding;

  if (Fast) begin : gen_pipeline
    kt_aes_pipeline #(
        .ticket_t(ticket_t)
    ) u_rounds (
        .*,
        .keys_i(keys),
        .empty_o(empty)
    );
  end else begin : gen_loop
    kt_aes_loop #(
        .ticket_t(ticket_t)
    ) u_rounds (
        .*,
        .keys_i(keys),
        .empty_o(empty)
    );
  end
endmodule
