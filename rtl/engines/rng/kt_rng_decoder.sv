// Decodes a command and finds every fault that shows without reading an operand.
module kt_rng_decoder
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
(
    input logic     clk_i,
    input logic     start_i,
    input command_t command_i,

    output job_t   job_o,   // Both from the cycle after start_i.
    output error_e error_o
);
  job_t job;
  length_t restored, seed, extra, bytes, status, saved;
  length_t [1:0] again;

  assign restored = command_i.in_bytes[InContext];
  assign seed = command_i.in_bytes[InSeed];
  assign extra = command_i.in_bytes[InExtra];
  assign again = command_i.in_bytes[InExtraAgain:InSeedAgain];
  assign bytes = command_i.out_bytes[OutBytes];
  assign status = command_i.out_bytes[OutStatus];
  assign saved = command_i.out_bytes[OutContext];

  always_comb begin
    job.internal = command_i.purpose == PurposeRandom;
    job.seeded = command_i.purpose == PurposeSeeded;
    job.source = command_i.purpose == PurposeEntropy;
    job.has_seed = seed != 0;
    job.has_extra = extra != 0;
    job.resume = restored != 0;
    job.suspend = saved != 0;
    job.has_output = bytes != 0;
    job.has_status = status != 0;
    job.restart = !job.seeded && command_i.options[OptionRestart];
    job.seeds = job.internal && (job.restart || command_i.options[OptionReseed]);
    if (job.seeded) job.seeds = job.has_seed;
  end

  function automatic error_e source_fault();
    if ({restored, saved, extra, again} != 0) return ErrorLength;
    if (job.has_seed && seed != 28'($bits(settings_t) / 8)) return ErrorLength;
    if (job.has_status && status != 28'($bits(status_t) / 8)) return ErrorLength;
    return job.has_seed && !job.restart ? ErrorSequence : ErrorNone;
  endfunction

  function automatic error_e generator_fault();
    if (job.has_status || again != (job.seeds ? {extra, seed} : '0)) return ErrorLength;
    if (!job.seeds && job.has_extra && !job.has_output) return ErrorLength;
    if (bytes > RequestBytes) return ErrorLimit;
    // Nobody chooses the internal instance's entropy, or sees its state.
    if (job.internal) return job.has_seed || job.resume || job.suspend ? ErrorPolicy : ErrorNone;
    if (job.resume && restored != ContextBytes || job.suspend && saved != ContextBytes)
      return ErrorLength;
    if (!job.resume && !job.has_seed) return ErrorSequence;
    // 256 bits of entropy, and for an instantiation 128 of nonce.
    return job.has_seed && seed < (job.resume ? 32 : 48) ? ErrorLength : ErrorNone;
  endfunction

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      job_o <= job;
      if (!job.internal && !job.seeded && !job.source) error_o <= ErrorUnsupported;
      else if (command_i.in_bytes[InKey] != 0) error_o <= ErrorKeyLength;
      else error_o <= job.source ? source_fault() : generator_fault();
    end
  end
endmodule
