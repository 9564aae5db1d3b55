// The key store's registers: import, export and erase. A write acts in the cycle after it.
module kt_key_port
  import kt_codes_pkg::*;
  import kt_key_pkg::*;
  import kt_reg_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,
    output logic     busy_o,
    input  logic     closed_i, // By a panic.

    input  slot_entry_t entries_i  [Slots],
    input  slot_set_t   empty_i,
    input  slot_set_t   in_use_i,
    input  logic        scrubbing_i,
    output logic        deciding_o,          // No job may claim a slot in this cycle.
    output slot_set_t   open_o,
    output policy_t     policy_o,
    output slot_set_t   commit_o,
    output slot_set_t   discard_o,
    output slot_set_t   lock_o,

    // The port goes first at the RAM.
    output slot_read_t                   read_o,
    input  kt_engine_pkg::block_t        read_data_i,
    output slot_write_t                  write_o,
    output logic                  [15:0] write_strobe_o
);
  typedef enum logic [1:0] {
    Idle,
    Importing,
    Exporting,
    Ending  // Until no slot is dirty.
  } state_e;

  kt_key_regs_pkg::kt_key_regs__in_t hw_in;
  kt_key_regs_pkg::kt_key_regs__out_t hw_out;
  reg_req_t regs_req;
  reg_rsp_t regs_rsp;
  owner_e owner;
  logic aborted, may_see, unused_unread;

  state_e state_q, state_d;
  error_e error_q, error_d, objection;
  logic command_q, word_in_q, abort_q;  // What the cycle before wrote.
  key_action_e action;
  slot_t slot_q, slot;
  slot_entry_t entry;
  logic [5:0] word_q, word_d;  // The next word of the transfer.
  logic [31:0] word_out_q;
  logic fetched_q, word_out, last_word, may_export, accepted;

  kt_key_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(regs_req),
      .rsp_o(regs_rsp),
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  // The words that follow a refused import must not hide its error behind `busy`.
  kt_holder #(
      .KeepsOutcome(1'b0)
  ) holder (
      .clk_i,
      .rst_ni,
      .req_i,
      .rsp_o,
      .regs_req_o(regs_req),
      .regs_rsp_i(regs_rsp),
      .control_i(hw_out.control.abort.swmod),
      .aborted_o(aborted),
      .private_i(1'b0),
      .report_i(hw_out.status.error.swacc),
      .may_see_o(may_see),
      .busy_i(1'b0),
      .ended_i(state_q == Ending && state_d == Idle),
      .holder_o(owner),
      .unread_o(unused_unread)
  );

  assign busy_o = {command_q, word_in_q, abort_q, fetched_q, state_q == Ending, scrubbing_i} != 0;

  always_comb begin
    hw_in.status.error.next = may_see ? error_q : ErrorBusy;
    hw_in.status.busy.next = busy_o;
    hw_in.status.empty.next = empty_i;
    hw_in.data_in.word.hwclr = word_in_q;
    hw_in.data_out.word.next = word_out_q;
    for (int i = 0; i < Slots; i++) begin
      automatic slot_entry_t shown = entries_i[i];
      if (shown.state != SlotFull || shown.policy.owner > req_i.owner) shown.policy = '0;
      hw_in.policy[i].purpose.next = shown.policy.purpose;
      hw_in.policy[i].owner.next = shown.policy.owner;
      hw_in.policy[i].exportable.next = shown.policy.exportable;
      hw_in.policy[i].unseen.next = shown.policy.internal;
      hw_in.policy[i].bytes.next = shown.policy.bytes;
      hw_in.policy[i].locked.next = shown.locked;
    end
  end

  assign action = key_action_e'(hw_out.command.action.value);
  assign slot = command_q ? hw_out.command.slot.value : slot_q;
  assign entry = entries_i[slot];
  assign may_export = check_owned(entry, owner) == ErrorNone && entry.policy.exportable;
  assign word_out = hw_out.data_out.word.swacc;
  assign last_word = {1'b0, word_q, 2'b11} >= entry.policy.bytes - 1'b1;

  always_comb begin
    policy_o = '{
        owner: owner_e'(owner - hw_out.command.below.value),
        purpose: purpose_e'(hw_out.command.purpose.value),
        exportable: hw_out.command.exportable.value,
        internal: 1'b0,
        bytes: hw_out.command.bytes.value,
        parent: '0
    };
    policy_o.internal = owner == OwnerSecure && can_be_internal(policy_o);
  end

  always_comb begin
    objection = ErrorNone;
    case (action)
      KeyActionErase: begin
        if (entry.state == SlotFull && entry.policy.owner > owner) objection = ErrorPolicy;
        if (entry.locked) objection = ErrorPolicy;
        if (entry.state == SlotReserved || in_use_i[slot]) objection = ErrorSlot;
      end
      KeyActionImport: begin
        if (!is_key(policy_o.purpose) || hw_out.command.below.value > owner)
          objection = ErrorPolicy;
        if (!fits_slot(kt_engine_pkg::length_t'(policy_o.bytes))) objection = ErrorKeyLength;
        if (!is_free(entry)) objection = ErrorSlot;
      end
      KeyActionExport: begin
        if (!may_export) objection = first_error(check_owned(entry, owner), ErrorPolicy);
      end
      default: begin
        if (owner == OwnerUser || entry.policy.owner > owner) objection = ErrorPolicy;
        if (entry.state != SlotFull || !is_key(entry.policy.purpose)) objection = ErrorSlot;
      end
    endcase
    if (closed_i) objection = ErrorPanic;
  end

  assign accepted = command_q && objection == ErrorNone;

  always_comb begin
    {state_d, error_d, word_d} = {state_q, error_q, word_q};
    if (abort_q) begin
      {state_d, error_d} = {Ending, ErrorAborted};
    end else if (closed_i && state_q inside {Importing, Exporting}) begin
      {state_d, error_d} = {Ending, ErrorPanic};
    end else if (command_q) begin
      {state_d, error_d, word_d} = {Ending, objection, 6'd0};
      if (accepted && action == KeyActionImport) state_d = Importing;
      if (accepted && action == KeyActionExport) state_d = Exporting;
    end else if (word_in_q || word_out) begin
      word_d = word_q + 1'b1;
      if (word_in_q ? state_q != Importing || word_out : state_q != Exporting || fetched_q) begin
        {state_d, error_d} = {Ending, first_error(error_q, ErrorSequence)};
      end else if (word_out && !may_export) begin
        {state_d, error_d} = {Ending, ErrorSlot};
      end else if (last_word) begin
        state_d = Ending;
      end
    end else if (state_q == Ending && !scrubbing_i) begin
      state_d = Idle;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, error_q, word_q, slot_q} <= {Idle, ErrorNone, 6'd0, slot_t'(0)};
      {command_q, word_in_q, abort_q, fetched_q, word_out_q} <= '0;
    end else begin
      {state_q, error_q, word_q, slot_q} <= {state_d, error_d, word_d, slot};
      command_q <= hw_out.command.action.swmod;
      word_in_q <= hw_out.data_in.word.swmod;
      abort_q <= aborted;
      fetched_q <= read_o.valid;
      if (state_d != Exporting || aborted || command_q) word_out_q <= '0;
      else if (fetched_q) word_out_q <= read_data_i[32*word_q[1:0]+:32];
    end
  end

  // An import ends with its last word, or else with nothing left of it.
  logic importing, import_ends, import_complete, erases;

  assign importing = state_q == Importing;
  assign import_ends = importing && (state_d != Importing || command_q);
  assign import_complete = word_in_q && error_d == ErrorNone;

  assign deciding_o = command_q;
  assign open_o = only(slot, accepted && action == KeyActionImport);
  assign lock_o = only(slot, accepted && action == KeyActionLock);
  assign commit_o = only(slot_q, import_ends && import_complete);
  assign erases = accepted && action == KeyActionErase && entry.state == SlotFull;
  assign discard_o = only(slot_q, import_ends && !import_complete) | only(slot, erases);

  assign read_o = '{
          valid: state_d == Exporting && may_export && (command_q || word_out),
          at: '{slot: slot, row: word_d[5:2]}
      };
  assign write_o = '{
          valid: importing && word_in_q && !closed_i,
          at: '{slot: slot_q, row: word_q[5:2]},
          data: {4{hw_out.data_in.word.value}}
      };
  assign write_strobe_o = 16'hf << {word_q[1:0], 2'b0};
endmodule
