// The hash engine: SHA-2, SHA-3, SHAKE and HMAC. kt_engine_pkg describes the ports, kt_hash_pkg the
// operands, and docs/hash.md the whole.
module kt_hash
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_hash_pkg::*;
  import kt_keccak_pkg::lane_t;
#(
    parameter bit Fast = 1'b1  // Two rounds per cycle, not one.
) (
    input logic clk_i,
    input logic rst_ni,

    input logic     start_i,
    input command_t command_i,
    input logic     abort_i,

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  beat_t in_i,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o,

    output logic   done_o,
    output error_e error_o,
    output logic   busy_o
);
  localparam int unsigned Rounds = Fast ? 2 : 1;

  // The job and the step that it has reached.
  job_t job;
  step_e step;
  feed_e feed;
  length_t bytes;
  logic [4:0] block_lanes;
  header_t header;
  logic entered, reads, restart, clear, takes_header;

  // Into a core, from the input or the stash.
  logic from_stash, copies_key, beat_ready, feeding, cores_ready, pair, block_ends, fed;
  logic [7:0] stash_left;
  logic [4:0] position;
  block_t stash_beat;
  lane_t [Rounds-1:0] fed_lanes;

  // Out of a core, to the stash or the output.
  logic idle, keeps, output_ready, tag_ready, take, last_lane, squeeze, drained;
  logic [4:0] index;
  lane_t core_lane, lane;

  // Findings.
  error_e command_error;
  logic out_of_turn, ragged_input, ragged_output, mismatch;

  logic unused_framing;  // Operands come in a known order, and `left` shows where they end.

  assign unused_framing = ^{in_i.operand, in_i.last};
  assign busy_o = step != StepIdle;
  assign done_o = step == StepDone && !abort_i;

  assign block_lanes = job.traits.block_lanes;
  assign takes_header = step == StepRestoreHeader;
  assign copies_key = step == StepCopyKey;
  assign from_stash = step inside {StepInnerPad, StepOuter};
  assign take = reads && idle && output_ready;
  assign in_ready_o = beat_ready && !from_stash || takes_header || tag_ready;

  kt_hash_decoder u_decoder (
      .clk_i,
      .start_i,
      .command_i,
      .job_o(job),
      .error_o(command_error)
  );

  kt_hash_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .start_i,
      .abort_i,
      .command_i,
      .job_i(job),
      .squeezing_i(header.squeezing),
      .finished_i(fed || take && last_lane || takes_header && in_valid_i),
      .all_read_i(take && last_lane),
      .drained_i(drained),
      .command_error_i(command_error),
      .out_of_turn_i(out_of_turn),
      .ragged_i(ragged_input || ragged_output),
      .mismatch_i(mismatch),
      .step_o(step),
      .entered_o(entered),
      .feed_o(feed),
      .read_o(reads),
      .keep_o(keeps),
      .bytes_o(bytes),
      .restart_o(restart),
      .clear_o(clear),
      .error_o
  );

  kt_hash_ledger u_ledger (
      .clk_i,
      .clear_i(clear),
      .job_i(job),
      .restart_i(restart),
      .count_i(entered && !reads),
      .bytes_i(bytes),
      .squeeze_i(step == StepResult),
      .restore_i(takes_header && in_valid_i),
      .header_i(in_i.data),
      .out_of_turn_o(out_of_turn),
      .header_o(header)
  );

  kt_hash_stash u_stash (
      .clk_i,
      .clear_i(clear),
      .block_lanes_i(block_lanes),
      .write_i(copies_key ? feeding : keeps && take),
      .position_i(copies_key ? position : index + (step == StepKeepKey ? '0 : block_lanes)),
      .lane_i(copies_key ? fed_lanes[0] : lane),
      .play_i(from_stash),
      .outer_i(step == StepOuter),
      .bytes_i(bytes[7:0]),
      .take_i(beat_ready),
      .beat_o(stash_beat),
      .left_o(stash_left)
  );

  kt_hash_feeder #(
      .Lanes(Rounds)
  ) u_feeder (
      .clk_i,
      .clear_i(clear),
      .traits_i(job.traits),
      .feed_i(feed),
      .empty_i(step == StepMessage && !job.has_message),
      .hashed_i(header.bytes),
      .beat_valid_i(from_stash || in_valid_i),
      .beat_ready_o(beat_ready),
      .beat_i(from_stash ? stash_beat : in_i.data),
      .left_i(from_stash ? stash_left : in_i.left),
      .valid_o(feeding),
      .ready_i(copies_key || cores_ready),
      .lanes_o(fed_lanes),
      .pair_o(pair),
      .position_o(position),
      .last_o(block_ends),
      .finished_o(fed),
      .ragged_o(ragged_input)
  );

  kt_hash_cores #(
      .Rounds(Rounds)
  ) u_cores (
      .clk_i,
      .clear_i(clear),
      .job_i(job),
      .restart_i(restart),
      .valid_i(feeding && !copies_key),
      .ready_o(cores_ready),
      .lanes_i(fed_lanes),
      .pair_i(pair),
      .position_i(position),
      .last_i(block_ends),
      .restore_i(step == StepRestoreState),
      .squeeze_i(squeeze),
      .idle_o(idle),
      .save_i(step == StepSaveState),
      .index_i(index),
      .lane_o(core_lane)
  );

  kt_hash_reader u_reader (
      .clk_i,
      .clear_i(clear),
      .bytes_i(bytes),
      .squeezes_i(step == StepResult && job.traits.extendable),
      .continues_i(job.suspend),
      .block_lanes_i(block_lanes),
      .index_o(index),
      .lane_i(step == StepSaveHeader ? header[64*index[0]+:64] : core_lane),
      .take_i(take),
      .lane_o(lane),
      .last_o(last_lane),
      .squeeze_o(squeeze),
      .ragged_o(ragged_output)
  );

  kt_hash_output u_output (
      .clk_i,
      .clear_i(clear),
      .verify_i(job.verify),
      .ready_o(output_ready),
      .write_i(take && !keeps),
      .lane_i(lane),
      .last_i(last_lane),
      .drained_o(drained),
      .tag_valid_i(in_valid_i),
      .tag_ready_o(tag_ready),
      .tag_i(in_i.data),
      .mismatch_o(mismatch),
      .out_valid_o,
      .out_ready_i,
      .out_o
  );
endmodule
