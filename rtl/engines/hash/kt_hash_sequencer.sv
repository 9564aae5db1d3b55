// Takes a job through its steps, and says what each one feeds or reads.
module kt_hash_sequencer
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_hash_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic     start_i,
    input logic     abort_i,
    input command_t command_i,
    input job_t     job_i,
    input logic     squeezing_i,

    input logic   finished_i,       // The step's last lane or beat moves.
    input logic   all_read_i,       // It is a lane that the step reads.
    input logic   drained_i,
    input error_e command_error_i,
    input logic   out_of_turn_i,    // The context does not suit the job.
    input logic   ragged_i,         // A part ends inside a block.
    input logic   mismatch_i,

    output step_e   step_o,
    output logic    entered_o,  // The step's first cycle.
    output feed_e   feed_o,
    output logic    read_o,     // The step reads lanes of the state, or of a context's header.
    output logic    keep_o,     // They go to the stash.
    output length_t bytes_o,    // What it hashes or reads.
    output logic    restart_o,  // A new hash begins.
    output logic    clear_o,    // Between jobs, every register is overwritten with zeros.
    output error_e  error_o
);
  step_e next, step_d;
  error_e error;
  length_t digest_bytes, result_bytes;

  function automatic logic needs(step_e step);
    case (step)
      StepCopyKey: return job_i.short_key;
      StepHashKey, StepKeepKey: return job_i.long_key;
      StepRestoreHeader, StepRestoreState: return job_i.resume;
      StepInnerPad: return job_i.hmac && !job_i.resume;
      StepMessage: return !squeezing_i && (job_i.has_message || job_i.has_result);
      StepKeepInner, StepOuter: return job_i.hmac && job_i.has_result;
      StepResult: return job_i.has_result;
      StepSaveHeader, StepSaveState: return job_i.suspend;
      default: return 1'b1;
    endcase
  endfunction

  always_comb begin
    next = StepIdle;
    for (int i = int'(StepDone); i > 0; i--) begin
      if (5'(i) > step_o && needs(step_e'(i))) next = step_e'(i);
    end
  end

  always_comb begin
    error = ErrorNone;
    if (step_o == StepCheck) error = command_error_i;
    if (out_of_turn_i) error = ErrorSequence;
    if (ragged_i) error = ErrorLength;
    if (step_o == StepDrain && drained_i && mismatch_i) error = ErrorTag;

    case (step_o)
      StepIdle: step_d = start_i ? StepCheck : StepIdle;
      StepCheck, StepDone, StepAborted: step_d = next;
      StepDrain: step_d = drained_i ? next : step_o;
      default: step_d = finished_i ? next : step_o;
    endcase
    if (error != ErrorNone) step_d = StepDone;
    if (abort_i && (step_o != StepIdle || start_i)) step_d = StepAborted;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {step_o, error_o, entered_o, clear_o} <= {StepIdle, ErrorNone, 1'b0, 1'b1};
    end else begin
      {step_o, error_o} <= {step_d, error};
      entered_o <= step_d != step_o;
      clear_o <= step_d inside {StepIdle, StepDone, StepAborted};
    end
  end

  assign digest_bytes = length_t'(job_i.traits.digest_bytes);
  assign result_bytes = command_i.in_bytes[InTag] | command_i.out_bytes[OutDigest];
  assign keep_o = step_o inside {StepKeepKey, StepKeepInner};
  assign restart_o = step_o == StepCheck || keep_o && all_read_i;

  always_comb begin
    {feed_o, read_o, bytes_o} = {FeedNothing, 1'b0, 28'd0};
    case (step_o)
      StepCopyKey, StepRestoreState: feed_o = FeedLanes;
      StepHashKey: {feed_o, bytes_o} = {FeedPadded, command_i.in_bytes[InKey]};
      StepInnerPad: {feed_o, bytes_o} = {FeedBlocks, block_bytes(job_i.traits)};
      StepMessage: begin
        feed_o = job_i.has_result ? FeedPadded : FeedBlocks;
        bytes_o = command_i.in_bytes[InMessage];
      end
      StepOuter: {feed_o, bytes_o} = {FeedPadded, block_bytes(job_i.traits) + digest_bytes};
      StepKeepKey, StepKeepInner: {read_o, bytes_o} = {1'b1, digest_bytes};
      StepResult: {read_o, bytes_o} = {1'b1, result_bytes};
      StepSaveHeader: {read_o, bytes_o} = {1'b1, HeaderBytes};
      StepSaveState: {read_o, bytes_o} = {1'b1, state_bytes(job_i.traits)};
      default: ;
    endcase
  end
endmodule
