// One round, through which a block loops once per cycle. kt_aes_cipher describes the ports.
module kt_aes_loop
  import kt_aes_cipher_pkg::*;
#(
    parameter type ticket_t = logic
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,
    input logic advance_i,

    input key_size_e size_i,
    input logic      inverse_i,
    input state_t    keys_i   [MaxRounds+1], // In the forward order, whichever the direction.

    input logic    valid_i,  // Only with empty_o or valid_o.
    input state_t  block_i,
    input ticket_t ticket_i,

    output logic    valid_o,
    output state_t  block_o,
    output ticket_t ticket_o,
    output logic    empty_o
);
  localparam logic [3:0] LastKey = 4'(MaxRounds);

  state_t state_q, substituted, key;
  logic [3:0] key_index_q;
  logic inverse_q, busy_q;

  assign key = keys_i[key_index_q];
  assign substituted = substitute(state_q, inverse_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= '0;
      ticket_o <= '0;
    end else if (advance_i && valid_i) begin
      state_q <= block_i ^ (inverse_i ? keys_i[LastKey] : keys_i[0]);
      ticket_o <= ticket_i;
      inverse_q <= inverse_i;
      key_index_q <= inverse_i ? LastKey - 1'b1 : first_round(size_i);
    end else if (advance_i && busy_q && !valid_o) begin
      state_q <= mix(substituted, key, inverse_q);
      if (!inverse_q) key_index_q <= key_index_q + 1'b1;
      else key_index_q <= key_index_q == first_round(size_i) ? '0 : key_index_q - 1'b1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_q <= 1'b0;
    else if (clear_i) busy_q <= 1'b0;
    else if (advance_i) busy_q <= valid_i || (busy_q && !valid_o);
  end

  assign valid_o = busy_q && key_index_q inside {4'd0, LastKey};
  assign block_o = substituted ^ key;
  assign empty_o = !busy_q;
endmodule
