// Takes a job through its steps, and decides when the DRBG's state must go.
module kt_rng_sequencer
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
#(
    parameter counter_t ReseedInterval = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic     start_i,
    input logic     abort_i,
    input job_t     job_i,
    input length_t  output_bytes_i,
    input counter_t counter_i,

    input logic   moved_i,          // A beat of the step's operand or digest moves.
    input logic   hashed_i,
    input logic   settled_i,        // The adder's sum is ready.
    input logic   started_up_i,
    input error_e command_error_i,
    input logic   bad_settings_i,
    input logic   source_failed_i,

    output step_e        step_o,
    output logic   [1:0] beat_o,       // The beats that the step has moved, modulo four.
    output logic         next_hash_o,  // The hasher begins a message.
    output logic         clear_o,      // Between jobs, all but V, C and the counter is overwritten.
    output logic         forget_o,     // So are they.
    output error_e       error_o
);
  step_e next, step_d;
  error_e error;
  logic [23:0] beats_q;
  logic seeding, finished, needs_health, spoiled;

  assign beat_o = beats_q[1:0];
  assign seeding = job_i.seeds ||
      job_i.internal && job_i.has_output && (counter_i == 0 || counter_i > ReseedInterval);

  function automatic logic needs(step_e step);
    case (step)
      StepSettings: return job_i.source && job_i.has_seed;
      StepRestart, StepStartUp: return job_i.source && job_i.restart;
      StepRaw: return job_i.source && job_i.has_output;
      StepStatus: return job_i.has_status;
      StepLoadV, StepLoadedV, StepLoadC, StepLoadedC: return job_i.resume;
      StepGather, StepGathered: return seeding && job_i.internal;
      StepSeed, StepSeeded, StepConstant, StepInstantiated: return seeding;
      StepMix: return job_i.has_extra && !job_i.seeds;
      StepCopy, StepGenerate, StepUpdate, StepAddC, StepAddCounter: begin
        return !job_i.source && job_i.has_output;
      end
      StepFetchV, StepSaveV, StepFetchC, StepSaveC: return job_i.suspend;
      default: return 1'b1;
    endcase
  endfunction

  always_comb begin
    next = StepIdle;
    for (int i = int'(StepDone); i > 0; i--) begin
      if (5'(i) > step_o && needs(step_e'(i))) next = step_e'(i);
    end

    case (step_o)
      StepIdle: finished = start_i;
      StepSettings, StepStatus: finished = moved_i;
      StepStartUp: finished = started_up_i;
      StepRaw, StepGenerate: finished = moved_i && beats_q == 24'((output_bytes_i - 1'b1) >> 4);
      StepLoadV, StepLoadC, StepGather, StepSeed, StepConstant, StepSaveV, StepSaveC: begin
        finished = moved_i && beat_o == 3;
      end
      StepMix, StepUpdate: finished = hashed_i && settled_i;
      StepCheck, StepRestart, StepDone, StepAborted: finished = 1'b1;
      default: finished = settled_i;
    endcase
  end

  // A digest is used up by its second beat, or by the end of its step.
  assign next_hash_o = step_o == StepCheck || hashed_i && (finished || moved_i && beat_o[0]);

  // After a failure, only a job that asks for the status or for a restart gets anywhere.
  assign needs_health = job_i.source ? step_o inside {StepStartUp, StepRaw} :
      !(step_o inside {StepIdle, StepDone, StepAborted});

  always_comb begin
    error = ErrorNone;
    if (step_o == StepSettings && moved_i && bad_settings_i) error = ErrorRange;
    if (step_o == StepLoadC && counter_i == 0) error = ErrorSequence;
    if (step_o == StepCopy && counter_i == '1) error = ErrorLimit;
    if (needs_health && source_failed_i) error = ErrorEntropy;
    if (step_o == StepCheck && command_error_i != ErrorNone) error = command_error_i;

    step_d = abort_i ? StepAborted : error != ErrorNone ? StepDone : finished ? next : step_o;
  end

  // A caller's instance borrows the registers, so the internal one is made anew after it.
  assign spoiled = source_failed_i || job_i.seeded && step_o != StepCheck;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {step_o, error_o, beats_q, clear_o, forget_o} <= {StepIdle, ErrorNone, 24'd0, 2'b11};
    end else begin
      {step_o, error_o} <= {step_d, error};
      beats_q <= step_d != step_o ? '0 : beats_q + 24'(moved_i);
      clear_o <= step_d inside {StepIdle, StepDone, StepAborted};
      forget_o <= step_d inside {StepRestart, StepAborted} || step_d == StepDone && spoiled;
    end
  end
endmodule
