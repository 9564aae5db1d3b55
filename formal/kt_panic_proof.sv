// At most Cycles after a full panic, whatever went before it, every row of the key RAM is zero, and
// it stays so.
module kt_panic_proof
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

  localparam int unsigned Cycles = 16 * Slots + 1;

  kt_key_world world (
      .clk_i,
      .rst_ni,
      .choices_i,
      .rsp_o()
  );

  logic [8:0] since_q = '0;
  logic held_key_q = 1'b0;

  always_ff @(posedge clk_i) begin
    if (rst_ni && world.halted && since_q != 9'(Cycles)) since_q <= since_q + 1'b1;
    if (rst_ni && world.store.entries[any.row.slot].state == SlotFull) begin
      held_key_q <= world.store.ram.watched != 0;
    end
  end

  always_comb if (since_q == 9'(Cycles)) assert (world.store.ram.watched == 0);

  // Lemmas: nothing is left after the strike but rows to overwrite, and one goes in every cycle.
  int rows_left;

  assign rows_left = 16 * $countones(world.store.slots.dirty) - int'(world.store.scrub.row);

  always_comb begin
    assert (since_q <= 9'(Cycles));
    assert (world.halted ? since_q != 0 || world.panic.strike : since_q == 0);
    if (since_q != 0) begin
      for (int i = 0; i < Slots; i++)
      assert (world.store.entries[i].state inside {SlotDirty, SlotEmpty});
      assert (rows_left <= Cycles - int'(since_q));
    end
  end

  assign covered_o = held_key_q && world.halted && world.store.ram.watched == 0;
endmodule
