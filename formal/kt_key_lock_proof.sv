// A locked slot stays locked. Its key and policy stay too, unless a panic erases it, and then
// nothing fills it again.
module kt_key_lock_proof
  import kt_codes_pkg::*;
  import kt_key_pkg::*;
(
    input  logic                       clk_i,
    input  kt_key_proof_pkg::choices_t choices_i,
    output logic                       covered_o
);
  logic rst_ni;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_any_row any (
      .clk_i,
      .rst_ni,
      .row_i(choices_i.row),
      .elsewhere_i(choices_i.elsewhere)
  );

  kt_key_world world (
      .clk_i,
      .rst_ni,
      .choices_i,
      .rsp_o()
  );

  slot_entry_t entry, entry_q;
  logic was_locked_q = 1'b0, struck_q, written;

  assign entry = world.store.entries[any.row.slot];
  assign written = world.store.write.valid && world.store.write.at.slot == any.row.slot;

  always_ff @(posedge clk_i) begin
    {was_locked_q, entry_q, struck_q} <= {rst_ni && entry.locked, entry, world.panic.strike};
  end

  always_comb begin
    if (was_locked_q) begin
      assert (entry.locked && entry.policy == entry_q.policy && entry.state != SlotReserved);
      if (entry.state == SlotFull) assert (entry_q.state == SlotFull);
      if (entry_q.state == SlotFull && !struck_q) assert (entry.state == SlotFull);
      assert (!written || entry.state == SlotDirty);
    end
  end

  assign covered_o = was_locked_q && entry.state == SlotDirty;
endmodule
