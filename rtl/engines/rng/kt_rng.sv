// The RNG engine: an entropy source, its health tests and a Hash_DRBG. kt_engine_pkg describes the
// ports, kt_rng_pkg the operands, and docs/rng.md the whole.
//
// abort_i also overwrites the DRBG's state, even with no job running.
module kt_rng
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
#(
    parameter bit       Fast           = 1'b1,  // Two rounds of SHA-256 per cycle, not one.
    parameter counter_t ReseedInterval = 4096   // Requests, after which it reseeds by itself.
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
  // The job and the step that it has reached.
  job_t job;
  step_e step;
  error_e command_error;
  logic [1:0] beat;
  logic clear, forget, loads, derives, saves, moved;

  // The source.
  status_t status;
  block_t samples;
  logic bad_settings, started_up, samples_valid, samples_hashed;

  // The DRBG's state.
  seed_t v, c, t;
  sum_t sum;
  logic settled;
  block_t saved;

  // What it hashes.
  parts_t parts;
  logic [7:0] prefix;
  logic [63:0] piece;
  logic [3:0] piece_bytes;
  logic input_hashed, piece_valid, piece_ready, ended, hashed, next_hash;
  block_t [1:0] digest;

  logic unused_framing;  // Operands come in a known order, and `left` shows where they end.

  assign unused_framing = ^{in_i.operand, in_i.last};
  assign busy_o = step != StepIdle;
  assign done_o = step == StepDone && !abort_i;
  assign status.unused = '0;

  assign loads = step inside {StepLoadV, StepLoadC};
  assign derives = step inside {StepGather, StepSeed, StepConstant};
  assign saves = step inside {StepSaveV, StepSaveC};
  assign in_ready_o = loads || step == StepSettings || input_hashed;
  assign moved = (loads || step == StepSettings) && in_valid_i || derives && hashed ||
      out_valid_o && out_ready_i;

  always_comb begin
    {out_valid_o, out_o} = '0;
    if (step == StepRaw && samples_valid) {out_valid_o, out_o} = {1'b1, samples};
    if (step == StepStatus) {out_valid_o, out_o} = {1'b1, block_t'(status)};
    if (step == StepGenerate && hashed) {out_valid_o, out_o} = {1'b1, digest[beat[0]]};
    if (saves) {out_valid_o, out_o} = {1'b1, saved};
  end

  kt_rng_decoder u_decoder (
      .clk_i,
      .start_i,
      .command_i,
      .job_o(job),
      .error_o(command_error)
  );

  kt_rng_sequencer #(
      .ReseedInterval(ReseedInterval)
  ) u_sequencer (
      .clk_i,
      .rst_ni,
      .start_i,
      .abort_i,
      .job_i(job),
      .output_bytes_i(command_i.out_bytes[OutBytes]),
      .counter_i(status.reseed_counter),
      .moved_i(moved),
      .hashed_i(hashed),
      .settled_i(settled),
      .started_up_i(started_up),
      .command_error_i(command_error),
      .bad_settings_i(bad_settings),
      .source_failed_i(status.failures != 0),
      .step_o(step),
      .beat_o(beat),
      .next_hash_o(next_hash),
      .clear_o(clear),
      .forget_o(forget),
      .error_o
  );

  // No job has both of the steps that take samples, and none are kept from one job to the next.
  kt_entropy_source u_source (
      .clk_i,
      .rst_ni,
      .run_i(step inside {StepStartUp, StepRaw, StepGather}),
      .restart_i(step == StepRestart),
      .configure_i(step == StepSettings && in_valid_i),
      .settings_i(in_i.data[$bits(settings_t)-1:0]),
      .bad_settings_o(bad_settings),
      .settings_o(status.settings),
      .started_up_o(started_up),
      .failures_o(status.failures),
      .simulated_o(status.simulated),
      .valid_o(samples_valid),
      .ready_i(step == StepRaw ? out_ready_i : samples_hashed),
      .samples_o(samples)
  );

  kt_drbg_recipe u_recipe (
      .job_i(job),
      .step_i(step),
      .instantiated_i(status.reseed_counter != 0),
      .next_hash_i(next_hash),
      .parts_o(parts),
      .prefix_o(prefix),
      .sum_o(sum)
  );

  kt_drbg_state u_state (
      .clk_i,
      .clear_i(clear),
      .forget_i(forget),
      .step_i(step),
      .sum_i(sum),
      .digest_i(digest),
      .hashed_i(hashed),
      .settled_o(settled),
      .shift_i(moved && (loads || derives || saves)),
      .beat_i(loads ? in_i.data : digest[beat[0]]),
      .beat_o(saved),
      .v_o(v),
      .c_o(c),
      .t_o(t),
      .counter_o(status.reseed_counter)
  );

  kt_drbg_message u_message (
      .clk_i,
      .rewind_i(clear || next_hash),
      .parts_i(parts),
      .second_i(beat[1]),
      .prefix_i(prefix),
      .v_i(v),
      .c_i(c),
      .t_i(t),
      .in_valid_i,
      .in_ready_o(input_hashed),
      .in_i(in_i.data),
      .in_left_i(in_i.left),
      .samples_valid_i(samples_valid),
      .samples_ready_o(samples_hashed),
      .samples_i(samples),
      .valid_o(piece_valid),
      .ready_i(piece_ready),
      .piece_o(piece),
      .bytes_o(piece_bytes),
      .ended_o(ended)
  );

  kt_drbg_hasher #(
      .Rounds(Fast ? 2 : 1)
  ) u_hasher (
      .clk_i,
      .clear_i(clear),
      .start_i(next_hash),
      .valid_i(piece_valid),
      .ready_o(piece_ready),
      .piece_i(piece),
      .bytes_i(piece_bytes),
      .ended_i(ended),
      .hashed_o(hashed),
      .digest_o(digest)
  );
endmodule
