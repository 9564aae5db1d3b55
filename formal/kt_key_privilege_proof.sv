// Nothing that users do changes a key that belongs to a higher rank.
module kt_key_privilege_proof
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
  owner_e caller_q;
  logic guarded_q = 1'b0, has_key, above_user;

  assign entry = world.store.entries[any.row.slot];
  assign has_key = entry.state == SlotFull && is_key(entry.policy.purpose);

  // The key is there, nobody of rank has a command or a job under way, and no panic strikes.
  assign above_user = world.store.port.command_q && world.store.port.owner != OwnerUser ||
      choices_i.claiming && choices_i.claim.owner != OwnerUser || world.panic.strike;

  always_ff @(posedge clk_i) begin
    {entry_q, caller_q} <= {entry, choices_i.req.owner};
    guarded_q <= rst_ni && has_key && entry.policy.owner != OwnerUser && !above_user;
  end

  always_comb begin
    if (guarded_q) begin
      assert (entry == entry_q);
      assert (!world.store.write.valid || world.store.write.at.slot != any.row.slot);
    end
    if (rst_ni && world.store.port.command_q) assert (world.store.port.owner == caller_q);
  end

  assign covered_o = guarded_q && world.store.port.command_q && !above_user &&
      world.store.port.slot == any.row.slot;
endmodule
