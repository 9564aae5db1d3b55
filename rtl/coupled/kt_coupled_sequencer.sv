// Does what a driver would do with the tile's registers, one access in each cycle, and with the
// rank of the mode that gave the command. So the tile's own rules decide what it may do.
module kt_coupled_sequencer
  import kt_codes_pkg::*;
  import kt_coupled_pkg::*;
  import kt_coupled_registers_pkg::*;
  import kt_key_pkg::*;
  import kt_reg_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic   start_i,   // Only while not busy.
    input  order_t order_i,   // With start_i.
    output order_t order_o,   // From then on.
    input  logic   cancel_i,  // The instruction has trapped. What it began must still be undone.
    output logic   busy_o,
    output logic   live_o,    // Busy, and the instruction is still there.
    output logic   ended_o,   // Until leave_i.
    output error_e error_o,
    input  logic   leave_i,   // The instruction ends, perhaps before the tile's job does.

    output reg_req_t req_o,
    input  reg_rsp_t rsp_i,
    input  view_t    view_i,

    input  logic        in_valid_i,
    input  logic        in_ended_i,
    input  logic [31:0] in_i,
    output logic        in_ready_o,
    output logic        out_valid_o,  // rsp_i has the word.
    input  logic        out_ready_i
);
  typedef enum logic [3:0] {
    Idle,
    CheckOld,  // Someone may have erased the loaded key, and put another in its slot.
    EraseOld,
    Erasing,
    FindSlot,
    InSize,
    OutSize,
    Command,
    Running,
    Abort,
    Reporting,  // After a refusal, the tile refuses all set-up until the status has been read.
    Ended
  } state_e;

  state_e state_q, state_d;
  error_e error_d;
  choice_t choices_q[2], choice, choice_d;  // User mode has one, and machine mode another.
  slot_t free_slot;
  register_e register;
  status_t status;
  logic gone_q, cancelled_q, feeds, drains, happens, vacated;

  assign choice = choices_q[order_o.machine];
  assign status = status_of(order_o, rsp_i.data);
  assign feeds = in_valid_i && (on_keys(order_o) || view_i.in_ready[engine(order_o)]);
  assign drains = out_ready_i && !on_keys(order_o) && view_i.out_valid[engine(order_o)];

  always_comb begin
    free_slot = '0;
    for (int i = Slots - 1; i >= 0; i--) if (status.empty[i]) free_slot = slot_t'(i);
  end

  always_comb begin
    case (state_q)
      CheckOld: register = RegisterPolicy;
      EraseOld: register = RegisterErase;
      InSize: register = RegisterInSize;
      OutSize: register = RegisterOutSize;
      Command: register = RegisterCommand;
      Running: register = drains ? RegisterDataOut : feeds ? RegisterDataIn : RegisterStatus;
      Abort: register = RegisterAbort;
      default: register = RegisterStatus;
    endcase
    req_o = request(register, order_o, choice, in_i);

    // The key port is not busy between the words of a key, so its status would mislead.
    req_o.valid = !(state_q inside {Idle, Ended});
    if (state_q == Running && on_keys(order_o)) req_o.valid = feeds || in_ended_i;
  end

  assign happens = req_o.valid && view_i.bus_free;
  assign in_ready_o = happens && register == RegisterDataIn;
  assign out_valid_o = happens && register == RegisterDataOut && rsp_i.error == ErrorNone;

  function automatic state_e first_state(order_t order);
    if (order.objection != ErrorNone) return Ended;
    return on_keys(order) ? CheckOld : is_one_block(order) ? Command : InSize;
  endfunction

  always_comb begin
    {state_d, error_d, choice_d, vacated} = {state_q, error_o, choice, 1'b0};

    if (state_q == Idle) begin
      if (start_i) {state_d, error_d} = {first_state(order_i), order_i.objection};
    end else if (state_q == Ended) begin
      if (leave_i) state_d = Idle;
    end else if (state_q == Running && cancelled_q) begin
      state_d = Abort;
    end else if (happens && state_q == Reporting) begin
      if (!status.busy || rsp_i.error != ErrorNone) state_d = Ended;
    end else if (happens && rsp_i.error != ErrorNone) begin
      {state_d, error_d} = {Reporting, rsp_i.error};
    end else if (happens) begin
      case (state_q)
        CheckOld: begin
          state_d = EraseOld;
          vacated = choice.purpose != PurposeCoupled || !is_loaded(rsp_i.data, order_o);
        end
        EraseOld: state_d = Erasing;
        Erasing: begin
          if (!status.busy) {state_d, error_d} = {Ended, status.error};
          vacated = !status.busy && status.error == ErrorNone;
        end
        FindSlot: begin
          choice_d.slot = free_slot;
          if (status.empty != 0) state_d = Command;
          else if (!status.busy) {state_d, error_d} = {Ended, ErrorSlot};
        end
        InSize: state_d = OutSize;
        OutSize: state_d = Command;
        Command: state_d = Running;
        Running: begin
          if (register == RegisterStatus && !status.busy) begin
            {state_d, error_d} = {Ended, status.error};
            if (on_keys(order_o) && status.error == ErrorNone) choice_d.purpose = PurposeCoupled;
          end
        end
        default: state_d = Reporting;
      endcase
    end

    if (vacated) begin
      state_d = order_o.action == ActionLoadKey ? FindSlot : Ended;
      choice_d = '{purpose: PurposeNone, slot: order_o.options};
      if (order_o.action == ActionUseKey && !order_o.no_slot) choice_d.purpose = PurposeAesEcb;
    end
    if (state_d == Ended && gone_q) state_d = Idle;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, error_o} <= {Idle, ErrorNone};
      {gone_q, cancelled_q, order_o} <= '0;
      choices_q <= '{default: choice_t'(0)};
    end else begin
      {state_q, error_o} <= {state_d, error_d};
      gone_q <= state_d != Idle && (gone_q || live_o && (cancel_i || leave_i));
      cancelled_q <= state_d != Idle && (cancelled_q || live_o && cancel_i);
      choices_q[order_o.machine] <= choice_d;
      if (start_i) order_o <= order_i;
    end
  end

  assign busy_o = state_q != Idle;
  assign live_o = busy_o && !gone_q;
  assign ended_o = state_q == Ended;
endmodule
