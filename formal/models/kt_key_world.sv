// The key store with a panic unit and one job. The job asks for anything, but keeps to the slots
// that it was granted, as kt_job_control does.
module kt_key_world
  import kt_key_pkg::*;
(
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  kt_key_proof_pkg::choices_t choices_i,
    output kt_reg_pkg::reg_rsp_t       rsp_o
);
  kt_settings_pkg::panic_t panic;
  claim_req_t claim_req[1];
  claim_rsp_t claim_rsp[1];
  slot_read_t read[1];
  slot_write_t write[1];
  job_slots_t slots_q;
  logic halted, scrubbing, running_q, has_sink_q, has_token_q, ending, granted;
  slot_set_t kept;

  kt_panic panic_unit (
      .clk_i,
      .rst_ni,
      .partial_i(choices_i.partial_panic),
      .full_i(choices_i.full_panic),
      .hold_i(1'b0),
      .quiet_i(!scrubbing),
      .panic_o(panic),
      .halted_o(halted)
  );

  assign granted = claim_rsp[0].judged && claim_rsp[0].verdict.error == kt_codes_pkg::ErrorNone;
  assign ending = running_q && choices_i.ending && !panic.strike;
  assign kept = only(slots_q.sink, has_sink_q && ending && choices_i.succeeding);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {running_q, slots_q, has_sink_q, has_token_q} <= '0;
    end else if (granted) begin
      {running_q, slots_q} <= {1'b1, choices_i.claim.slots};
      {has_sink_q, has_token_q} <= {choices_i.claim.to_sink != 0, choices_i.claim.from_token != 0};
    end else if (ending || panic.strike) begin
      running_q <= 1'b0;
    end
  end

  always_comb begin
    claim_req[0] = '{claim: choices_i.claim, commit: kept, default: '0};
    claim_req[0].claiming = choices_i.claiming && !running_q && !panic.closed;
    claim_req[0].discard = only(slots_q.sink, has_sink_q && ending);
    claim_req[0].discard |= only(slots_q.token, has_token_q && ending);
    claim_req[0].discard &= ~kept;
    read[0] = choices_i.read;
    write[0] = choices_i.write;
    write[0].valid &= running_q && has_sink_q;
    write[0].at.slot = slots_q.sink;
  end

  kt_key_store store (
      .clk_i,
      .rst_ni,
      .req_i(choices_i.req),
      .rsp_o,
      .busy_o(),
      .purposes_i(choices_i.purposes),
      .panic_i(panic),
      .panic_slots_i(halted ? '1 : choices_i.panic_slots),
      .scrubbing_o(scrubbing),
      .claim_req_i(claim_req),
      .claim_rsp_o(claim_rsp),
      .read_i(read),
      .read_granted_o(),
      .read_data_o(),
      .write_i(write),
      .write_granted_o()
  );

  always_comb assume (choices_i.req.owner <= kt_codes_pkg::OwnerSecure);

  // Lemmas, proved along with each proof. They make its assertions inductive.
  slot_entry_t watched_slot;
  slot_set_t reserved, jobs, imports;
  logic passed, wiped;

  assign watched_slot = store.entries[any.row.slot];
  assign jobs = running_q ? only(slots_q.sink, has_sink_q) | only(slots_q.token, has_token_q) : '0;
  assign imports = only(store.port.slot_q, store.port.importing);
  assign passed = store.scrub.slot == any.row.slot && store.scrub.row > any.row.row;
  assign wiped = watched_slot.state == SlotEmpty || watched_slot.state == SlotDirty && passed;

  for (genvar i = 0; i < Slots; i++) begin : g_slot
    assign reserved[i] = store.entries[i].state == SlotReserved;

    always_comb begin
      if (store.entries[i].locked) assert (!reserved[i] && is_key(store.entries[i].policy.purpose));
    end
  end

  always_comb begin
    assert (reserved == (jobs | imports) && (jobs & imports) == 0);
    assert (panic.strike ? panic.flushing : !panic.closed || reserved == 0 && !running_q);
    assert (2'(store.port.command_q) + 2'(store.port.word_in_q) + 2'(store.port.abort_q) <= 1);
    if (store.scrub.row != 0) assert (store.slots.dirty[store.slots.scrub_order.first_q]);
    if (wiped) assert (store.ram.watched == 0);
  end
endmodule
