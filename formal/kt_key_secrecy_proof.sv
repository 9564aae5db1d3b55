// What the bus reads from the key store does not depend on the bits of a protected key. Two stores
// get the same accesses and jobs, but different protected keys and different contents at reset.
module kt_key_secrecy_proof
  import kt_codes_pkg::*;
  import kt_key_pkg::*;
(
    input  logic                       clk_i,
    input  kt_key_proof_pkg::choices_t choices_i,
    input  kt_engine_pkg::block_t      difference_i,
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

  kt_key_proof_pkg::choices_t others;
  kt_reg_pkg::reg_rsp_t rsp, other_rsp;

  always_comb begin
    others = choices_i;
    if (choices_i.req.address == 16'h84 && !world.store.port.hw_out.command.exportable.value) begin
      others.req.data ^= difference_i[31:0];
    end
    if (!world.store.entries[world.slots_q.sink].policy.exportable) begin
      others.write.data ^= difference_i;
    end
  end

  kt_key_world world (
      .clk_i,
      .rst_ni,
      .choices_i,
      .rsp_o(rsp)
  );

  kt_key_world other_world (
      .clk_i,
      .rst_ni,
      .choices_i(others),
      .rsp_o(other_rsp)
  );

  always_comb if (rst_ni && choices_i.req.valid) assert (rsp == other_rsp);

  // Lemmas: where the two stores agree.
  logic exportable_import;

  assign exportable_import = world.store.port.hw_out.command.exportable.value;

  always_comb begin
    if (world.watched_slot.state != SlotDirty && world.watched_slot.policy.exportable) begin
      assert (world.store.ram.watched == other_world.store.ram.watched);
    end
    if (world.imports != 0 && !world.store.port.command_q) begin
      assert (world.store.port.entry.policy.exportable == exportable_import);
    end
    if (world.store.port.word_in_q && exportable_import) begin
      assert (world.store.port_write == other_world.store.port_write);
    end
    if (world.store.port.fetched_q)
      assert (world.store.read_data_o == other_world.store.read_data_o);
    assert (world.store.port.word_out_q == other_world.store.port.word_out_q);
  end

  // The stores hold different keys, and the bus asks for them.
  assign covered_o = rst_ni && world.watched_slot.state == SlotFull &&
      world.store.ram.watched != other_world.store.ram.watched && world.store.port.command_q &&
      world.store.port.action == KeyActionExport && world.store.port.slot == any.row.slot;
endmodule
