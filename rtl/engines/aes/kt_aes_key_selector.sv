// Walks through the stored round keys, in either direction, for a cipher that does one round at a
// time.
module kt_aes_key_selector
  import kt_aes_cipher_pkg::*;
(
    input logic clk_i,

    input key_size_e size_i,
    input state_t    keys_i[MaxRounds+1],

    input  logic   start_i,
    input  logic   inverse_i,
    output state_t first_key_o, // Precedes the rounds of the block that start_i begins.

    input  logic   step_i,
    output state_t key_o,      // The current round's key,
    output logic   inverse_o,  // its direction,
    output logic   last_o      // and whether it is the last.
);
  localparam logic [3:0] LastKey = 4'(MaxRounds);

  logic [3:0] index_q;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      inverse_o <= inverse_i;
      index_q <= inverse_i ? LastKey - 1'b1 : first_round(size_i);
    end else if (step_i) begin
      if (!inverse_o) index_q <= index_q + 1'b1;
      else index_q <= index_q == first_round(size_i) ? '0 : index_q - 1'b1;
    end
  end

  assign first_key_o = inverse_i ? keys_i[LastKey] : keys_i[0];
  assign key_o = keys_i[index_q];
  assign last_o = index_q inside {4'd0, LastKey};
endmodule
