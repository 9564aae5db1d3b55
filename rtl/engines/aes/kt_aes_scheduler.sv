// Decides in which cycles a step may use the cipher and the authentication queue. A queued CBC-MAC
// block goes first, since its chain sets the pace; CCM's counter blocks take the cycles between.
module kt_aes_scheduler
  import kt_aes_pkg::*;
#(
    parameter bit Fast = 1'b1
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,
    input logic gcm_i,

    // The current step.
    input  route_t step_route_i,
    output logic   may_cipher_o,
    input  logic   cipher_i,
    output logic   may_queue_o,
    input  logic   queue_i,
    output logic   chain_settled_o,  // The chain register is up to date.
    output logic   queue_empty_o,

    // The cipher.
    input  logic   cipher_ready_i,
    output logic   cipher_valid_o,
    output logic   mac_turn_o,
    output route_t route_o,
    input  sink_e  leaving_sink_i,
    input  logic   leaving_authenticate_i,

    // GHASH.
    output logic hash_o,
    input  logic hash_last_i
);
  localparam route_t MacRoute = '{sink: SinkChain, emit: 1'b0, authenticate: 1'b0};

  logic queued_q, dequeue;
  logic chain_due_q, subkey_due_q, text_due_q;  // Such a block is inside the cipher.
  logic chain_ready, text_ready;

  assign chain_ready = !chain_due_q || leaving_sink_i == SinkChain;

  // Text cannot wait in the cipher, so the queue must have room whenever some leaves. CBC-MAC keeps
  // up with the cipher if that holds one block of text at a time. GHASH does, unless it is narrow.
  localparam bit HashKeepsUp = 128 / ghash_digit_bits(Fast) < 10;

  always_comb begin
    if (gcm_i) text_ready = HashKeepsUp || !text_due_q && !queued_q;
    else text_ready = !text_due_q || leaving_authenticate_i;
  end

  assign mac_turn_o = queued_q && !gcm_i && chain_ready;
  assign hash_o = queued_q && gcm_i && advance_i;
  assign dequeue = gcm_i ? hash_last_i : mac_turn_o && cipher_ready_i;

  always_comb begin
    may_cipher_o = cipher_ready_i && !mac_turn_o;
    if (step_route_i.sink == SinkChain && !chain_ready) may_cipher_o = 1'b0;
    if (step_route_i.authenticate && !text_ready) may_cipher_o = 1'b0;
  end

  assign may_queue_o = !subkey_due_q && (!queued_q || dequeue);
  assign chain_settled_o = !chain_due_q;
  assign queue_empty_o = !queued_q;
  assign cipher_valid_o = cipher_i || (mac_turn_o && cipher_ready_i);
  assign route_o = mac_turn_o ? MacRoute : step_route_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {queued_q, chain_due_q, subkey_due_q, text_due_q} <= '0;
    end else if (advance_i) begin
      if (dequeue) queued_q <= 1'b0;
      if (queue_i || leaving_authenticate_i) queued_q <= 1'b1;

      if (leaving_sink_i == SinkChain) chain_due_q <= 1'b0;
      if (leaving_sink_i == SinkSubkey) subkey_due_q <= 1'b0;
      if (leaving_authenticate_i) text_due_q <= 1'b0;
      if (cipher_valid_o) begin
        if (route_o.sink == SinkChain) chain_due_q <= 1'b1;
        if (route_o.sink == SinkSubkey) subkey_due_q <= 1'b1;
        if (route_o.authenticate) text_due_q <= 1'b1;
      end

`ifndef SYNTHESIS
      assert (!leaving_authenticate_i || !queued_q || dequeue);
`endif
    end
  end
endmodule
