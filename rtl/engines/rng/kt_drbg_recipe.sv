// What each step of Hash_DRBG hashes and adds (SP 800-90A, 10.1.1).
module kt_drbg_recipe
  import kt_rng_pkg::*;
(
    input job_t  job_i,
    input step_e step_i,
    input logic  instantiated_i,
    input logic  next_hash_i,     // The digest is in its last cycle of use.

    output parts_t       parts_o,   // None, if the step hashes nothing.
    output logic   [7:0] prefix_o,
    output sum_t         sum_o
);
  logic reseeds;

  assign reseeds = job_i.seeded ? job_i.resume : instantiated_i && !job_i.restart;

  always_comb begin
    {parts_o, prefix_o} = '0;
    case (step_i)
      StepGather: parts_o = '{header: 1, samples: 1, default: 0};
      StepSeed: begin
        parts_o = '{header: 1, prefix: reseeds, v: reseeds, default: 0};
        {parts_o.c, parts_o.seed} = {job_i.internal, job_i.seeded};
        parts_o.extra = job_i.has_extra && job_i.seeds;
        prefix_o = 8'h01;
      end
      StepConstant: parts_o = '{header: 1, prefix: 1, v: 1, default: 0};
      StepMix: {parts_o, prefix_o} = {parts_t'{prefix: 1, v: 1, extra: 1, default: 0}, 8'h02};
      StepGenerate: parts_o = '{t: 1, default: 0};
      StepUpdate: {parts_o, prefix_o} = {parts_t'{prefix: 1, v: 1, default: 0}, 8'h03};
      default: ;
    endcase
  end

  always_comb begin
    case (step_i)
      StepLoadedV, StepSeeded: sum_o = '{t: 1, to_v: 1, default: 0};
      StepLoadedC, StepGathered, StepInstantiated: sum_o = '{t: 1, to_c: 1, default: 0};
      StepCopy, StepFetchV: sum_o = '{v: 1, to_t: 1, default: 0};
      StepFetchC: sum_o = '{c: 1, to_t: 1, default: 0};
      StepGenerate: sum_o = '{t: 1, one: 1, to_t: next_hash_i, default: 0};
      StepMix, StepUpdate: sum_o = '{v: 1, digest: 1, to_v: next_hash_i, default: 0};
      StepAddC: sum_o = '{v: 1, c: 1, to_v: 1, default: 0};
      StepAddCounter: sum_o = '{v: 1, counter: 1, to_v: 1, default: 0};
      default: sum_o = '0;
    endcase
  end
endmodule
