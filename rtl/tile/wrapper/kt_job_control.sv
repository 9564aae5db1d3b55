// Takes a job from its command to its outcome: claim the slots, run, drain the bus, free the slots.
module kt_job_control
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_key_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  job_t          job_i,        // From the cycle after start_i until ended_o.
    input  logic          start_i,
    input  logic          abort_i,      // Ends with no job too, so that its caller gets an outcome.
    input  error_e        hindrance_i,  // Why no job may run now, if there is a reason.
    input  logic          strike_i,     // A panic, which also takes the job's slots.
    output logic          busy_o,
    output logic          open_o,       // The job may still move data.
    output logic          granted_o,    // One cycle: the verdict's lengths count.
    output facts_t        facts_o,
    output logic   [31:0] binding_o,
    output logic          run_o,
    output logic          ended_o,      // The last cycle of busy_o.
    output error_e        error_o,

    output claim_req_t claim_req_o,
    input  claim_rsp_t claim_rsp_i,

    input logic   engine_idle_i,
    input logic   engine_finished_i,
    input error_e engine_error_i,
    input logic   outputs_finished_i,
    input logic   reading_i,
    input logic   writing_i,
    input error_e data_error_i         // Of the DMA, the data port, DATA_IN or DATA_OUT.
);
  typedef enum logic [1:0] {
    Idle,
    Claiming,
    Running,
    Draining
  } state_e;

  state_e state_q, state_d;
  error_e error_d;
  logic claimed_q;
  claim_t claim;
  logic [Inputs-1:0] bound;
  slot_set_t key, source, token, sink, kept;

  assign bound = bound_input(job_i.purpose);

  always_comb begin
    claim = '{
        owner: job_i.owner,
        purpose: job_i.purpose,
        slots: job_i.slots,
        keyed: job_i.keyed,
        sink_purpose: job_i.sink_purpose,
        sink_exportable: job_i.sink_exportable,
        sink_internal: job_i.sink_internal,
        decrypt: job_i.options[0],
        whole_tag: (job_i.in[InWrapTag].bytes | job_i.out[OutWrapTag].bytes) == 16,
        default: '0
    };
    for (int i = 0; i < Inputs; i++) begin
      claim.binds |= bound[i] && job_i.in[i].bytes >= 4;
      claim.from_memory[i] = in_memory(job_i.in[i]);
      claim.from_token[i] = job_i.in[i].place == PlaceToken;
      claim.from_source[i] = i != InKey && !(job_i.in[i].place inside {PlaceMemory, PlaceToken});
    end
    for (int i = 0; i < Outputs; i++) begin
      claim.to_memory[i] = in_memory(job_i.out[i]);
      claim.to_sink[i] = job_i.out[i].place != PlaceMemory;
      if (claim.to_sink[i]) claim.sink_bytes = job_i.out[i].bytes;
    end
  end

  always_comb begin
    {state_d, error_d} = {state_q, error_o};
    case (state_q)
      Idle: if (start_i) {state_d, error_d} = {Claiming, ErrorNone};
      Claiming: begin
        if (claim_rsp_i.judged) begin
          {state_d, error_d} = {granted_o ? Running : Draining, claim_rsp_i.verdict.error};
        end
      end
      Running: begin
        // What the engine gave before an error still lands, so that a driver can undo it.
        if (engine_finished_i && !writing_i) begin
          state_d = Draining;
          error_d = first_error(engine_error_i, outputs_finished_i ? ErrorNone : ErrorLength);
        end
        if (data_error_i != ErrorNone) {state_d, error_d} = {Draining, data_error_i};
      end
      default: if (ended_o) state_d = Idle;
    endcase
    if (open_o && hindrance_i != ErrorNone) {state_d, error_d} = {Draining, hindrance_i};
    if (abort_i) {state_d, error_d} = {Draining, ErrorAborted};
    if (busy_o && strike_i) {state_d, error_d} = {Draining, ErrorPanic};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, error_o, claimed_q} <= {Idle, ErrorSequence, 1'b0};
    end else begin
      {state_q, error_o} <= {state_d, error_d};
      claimed_q <= granted_o || claimed_q && !ended_o && !strike_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (granted_o) {facts_o, binding_o} <= {claim_rsp_i.verdict.facts, claim_rsp_i.verdict.binding};
  end

  assign busy_o = state_q != Idle;
  assign open_o = state_q inside {Claiming, Running};
  assign run_o = state_q == Running;
  assign granted_o = claim_rsp_i.judged && claim_rsp_i.verdict.error == ErrorNone;
  assign ended_o = state_q == Draining && !reading_i && !writing_i && !abort_i && !strike_i;

  assign key = only(job_i.slots.key, job_i.keyed);
  assign source = only(job_i.slots.source, claim.from_source != 0);
  assign token = only(job_i.slots.token, claim.from_token != 0);
  assign sink = only(job_i.slots.sink, claim.to_sink != 0);
  assign kept = error_o == ErrorNone ? sink : '0;

  assign claim_req_o = '{
          claiming: state_q == Claiming && engine_idle_i && hindrance_i == ErrorNone,
          claim: claim,
          in_use: claimed_q ? key | source : '0,
          commit: claimed_q && ended_o ? kept : '0,
          discard: claimed_q && ended_o ? (token | sink) & ~kept : '0
      };
endmodule
