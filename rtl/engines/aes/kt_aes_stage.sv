// One round of the pipeline and the register that follows it.
module kt_aes_stage
  import kt_aes_cipher_pkg::*;
#(
    parameter bit Entry = 1'b0  // Whether a new block can enter here, in place of the round's.
) (
    input logic clk_i,
    input logic clear_i,
    input logic load_i,

    input state_t state_i,
    input state_t key_i,
    input logic   inverse_i,

    input logic   enter_i,
    input state_t block_i,

    output state_t state_o
);
  logic compute;

  assign compute = load_i && !clear_i && !(Entry && enter_i);

  // The round's result is late, so it has the first place in the multiplexer.
  always_ff @(posedge clk_i) begin
    if (compute) state_o <= finish_round(sub_bytes(state_i, inverse_i), key_i, inverse_i);
    else if (clear_i) state_o <= '0;
    else if (Entry && load_i) state_o <= block_i;
  end
endmodule
