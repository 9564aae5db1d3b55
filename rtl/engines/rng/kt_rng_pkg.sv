// What the parts of the RNG engine share. docs/rng.md describes the whole.
package kt_rng_pkg;
  import kt_engine_pkg::*;

  // Operands, beside those that kt_engine_pkg names. Hash_df reads its input twice, so a job that
  // seeds is given it twice.
  localparam int unsigned InSeed = 2;  // Entropy input and nonce, or the source's settings.
  localparam int unsigned InExtra = 3;  // Personalisation string or additional input.
  localparam int unsigned InSeedAgain = 4;
  localparam int unsigned InExtraAgain = 5;
  localparam int unsigned OutBytes = OutSecret;
  localparam int unsigned OutStatus = 1;

  localparam int unsigned OptionReseed = 0;
  localparam int unsigned OptionRestart = 1;  // A new instance, or a new start of the source.

  // SP 800-90A, table 2, for SHA-256.
  localparam int unsigned SeedBytes = 55;
  localparam length_t RequestBytes = 28'd1 << 16;

  typedef logic [8*SeedBytes-1:0] seed_t;
  typedef logic [31:0] counter_t;

  localparam length_t ContextBytes = 128;

  // SP 800-90B, 4.4. The cutoffs are for half a bit of min-entropy per sample, and false alarms at
  // a rate of 2^-20.
  localparam int unsigned Window = 1024;
  localparam int unsigned LongestPeriod = 256;

  typedef struct packed {
    logic [15:0] period;  // Cycles per sample.
    logic [15:0] proportion_cutoff;
    logic [15:0] repetition_cutoff;
  } settings_t;

  localparam settings_t DefaultSettings = '{
      period: 4,
      proportion_cutoff: 793,
      repetition_cutoff: 41
  };

  typedef struct packed {logic proportion, repetition;} failures_t;

  typedef struct packed {
    counter_t reseed_counter;  // Zero while there is no instance.
    logic [12:0] unused;
    failures_t failures;
    logic simulated;
    settings_t settings;
  } status_t;

  typedef struct packed {
    logic internal;  // The three purposes.
    logic seeded;
    logic source;
    logic restart;
    logic seeds;  // The caller has asked for an instantiation or a reseed.
    logic has_seed;
    logic has_extra;
    logic resume;
    logic suspend;
    logic has_output;
    logic has_status;
  } job_t;

  // A job takes the steps that it needs, in this order. T is the register that a new V or C is put
  // together in, and Hashgen's `data`.
  typedef enum logic [4:0] {
    StepIdle,
    StepCheck,

    StepSettings,
    StepRestart,
    StepStartUp,
    StepRaw,
    StepStatus,

    StepLoadV,  // T = half a context
    StepLoadedV,  // V = T
    StepLoadC,
    StepLoadedC,

    StepGather,  // T = the conditioned samples
    StepGathered,  // C = T, as the entropy input
    StepSeed,  // T = Hash_df(seed material): 10.1.1.2 and 10.1.1.3
    StepSeeded,  // V = T
    StepConstant,  // T = Hash_df(0x00 || V)
    StepInstantiated,  // C = T

    StepMix,  // V += Hash(0x02 || V || additional input): 10.1.1.4
    StepCopy,  // T = V
    StepGenerate,  // output Hash(T), T += 1
    StepUpdate,  // V += Hash(0x03 || V)
    StepAddC,
    StepAddCounter,

    StepFetchV,  // T = V
    StepSaveV,
    StepFetchC,
    StepSaveC,

    StepDone,
    StepAborted
  } step_e;

  // The parts that a hashed message can have, from the last to the first.
  typedef struct packed {
    logic extra;
    logic seed;
    logic samples;
    logic c;
    logic t;
    logic v;
    logic prefix;  // One byte.
    logic header;  // Hash_df's counter and bit count.
  } parts_t;

  // One use of the adder: the sum of one of `v` and `t`, and one of the next four.
  typedef struct packed {
    logic v, t;
    logic one, digest, c, counter;
    logic to_v, to_c, to_t;
  } sum_t;
endpackage
