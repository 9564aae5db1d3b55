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
  state_t state_q, substituted, first_key, key;
  logic inverse, busy_q, last, load, iterate;

  assign load = advance_i && valid_i;
  assign iterate = advance_i && busy_q && !last;

  kt_aes_key_selector u_selector (
      .clk_i,
      .size_i,
      .keys_i,
      .start_i(load),
      .inverse_i,
      .first_key_o(first_key),
      .step_i(iterate),
      .key_o(key),
      .inverse_o(inverse),
      .last_o(last)
  );

  assign substituted = sub_bytes(state_q, inverse);

  // The round's result is late, so it has the first place in the multiplexer.
  always_ff @(posedge clk_i) begin
    if (iterate && !clear_i) state_q <= finish_round(substituted, key, inverse);
    else if (clear_i) state_q <= '0;
    else if (load) state_q <= block_i ^ first_key;

    if (clear_i) ticket_o <= '0;
    else if (load) ticket_o <= ticket_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_q <= 1'b0;
    else if (clear_i) busy_q <= 1'b0;
    else if (advance_i) busy_q <= valid_i || iterate;
  end

  assign valid_o = busy_q && last;
  assign block_o = finish_last_round(substituted, key, inverse);
  assign empty_o = !busy_q;
endmodule
