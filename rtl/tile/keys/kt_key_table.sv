// Each slot's state and policy. A slot goes round: empty, reserved, full, dirty, empty.
// Reset makes every slot dirty, since the RAM keeps what it held.
module kt_key_table
  import kt_key_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input slot_set_t open_i,     // Reserved, to be filled under policy_i.
    input policy_t   policy_i,
    input slot_set_t reserve_i,  // Reserved, to be used up.
    input slot_set_t commit_i,   // Full.
    input slot_set_t discard_i,  // Dirty, as are the contexts saved under them.
    input slot_set_t lock_i,

    // A panic also drops every context and nonce, and whatever is being filled or used up.
    input logic      panic_i,
    input slot_set_t panic_slots_i,

    output slot_entry_t entries_o[Slots],
    output slot_set_t   empty_o,

    // Zeroes for the RAM, a dirty slot at a time.
    output logic      scrub_valid_o,
    output slot_row_t scrub_o,
    input  logic      scrub_ready_i
);
  slot_set_t dirty, scrubbed;
  logic [$bits(scrub_o.row)-1:0] row_q;
  slot_t scrubbing;
  logic last_row;

  assign scrub_valid_o = dirty != 0;
  assign scrub_o = '{slot: scrubbing, row: row_q};
  assign last_row = scrub_valid_o && scrub_ready_i && row_q == '1;
  assign scrubbed = only(scrubbing, last_row);

  kt_arbiter #(
      .Count(Slots)
  ) scrub_order (
      .clk_i,
      .rst_ni,
      .request_i(dirty),
      .winner_o(scrubbing),
      .done_i(last_row)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) row_q <= '0;
    else if (scrub_valid_o && scrub_ready_i) row_q <= row_q + 1'b1;
  end

  for (genvar i = 0; i < Slots; i++) begin : g_slot
    slot_state_e state_q;
    policy_t policy_q;
    logic locked_q, orphaned, doomed, struck;

    assign orphaned = state_q == SlotFull && policy_q.purpose == kt_codes_pkg::PurposeContext &&
        discard_i[policy_q.parent];

    assign doomed = panic_slots_i[i] || !is_key(policy_q.purpose);
    assign struck = panic_i && (state_q == SlotReserved || state_q == SlotFull && doomed);

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        {locked_q, policy_q} <= '0;
      end else begin
        if (lock_i[i]) locked_q <= 1'b1;
        if (open_i[i]) policy_q <= policy_i;
      end
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) state_q <= SlotDirty;
      else if (discard_i[i] || orphaned || struck) state_q <= SlotDirty;
      else if (open_i[i] || reserve_i[i]) state_q <= SlotReserved;
      else if (commit_i[i] && state_q == SlotReserved) state_q <= SlotFull;
      else if (scrubbed[i]) state_q <= SlotEmpty;
    end

    assign entries_o[i] = '{state: state_q, locked: locked_q, policy: policy_q};
    assign dirty[i] = state_q == SlotDirty;
    assign empty_o[i] = is_free(entries_o[i]);
  end
endmodule
