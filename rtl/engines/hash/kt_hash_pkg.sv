// What the parts of the hash engine share. docs/hash.md describes the whole.
package kt_hash_pkg;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;

  // Operands, beside those that kt_engine_pkg names.
  localparam int unsigned InMessage = 4;
  localparam int unsigned InTag = 5;
  localparam int unsigned OutDigest = OutSecret;

  typedef struct packed {
    logic keccak;
    logic wide;  // SHA-2 with 64-bit words.
    logic extendable;  // SHAKE.
    logic [4:0] block_lanes;  // Of eight bytes each.
    logic [6:0] digest_bytes;
  } traits_t;

  function automatic traits_t sha2(logic wide, int bits);
    return
    '{wide: wide, block_lanes: wide ? 5'd16 : 5'd8, digest_bytes: 7'(bits / 8), default: '0}
    ;
  endfunction

  // The capacity is twice `bits` (FIPS 202, 6.1 and 6.2).
  function automatic traits_t sponge(logic extendable, int bits);
    return {2'b10, extendable, 5'((1600 - 2 * bits) / 64), 7'(bits / 8)};
  endfunction

  // All zero for a number that names no function.
  function automatic traits_t traits_of(hash_e hash);
    case (hash)
      HashSha224: return sha2(1'b0, 224);
      HashSha256: return sha2(1'b0, 256);
      HashSha384: return sha2(1'b1, 384);
      HashSha512: return sha2(1'b1, 512);
      HashSha512224: return sha2(1'b1, 224);
      HashSha512256: return sha2(1'b1, 256);
      HashSha3224: return sponge(1'b0, 224);
      HashSha3256: return sponge(1'b0, 256);
      HashSha3384: return sponge(1'b0, 384);
      HashSha3512: return sponge(1'b0, 512);
      HashShake128: return sponge(1'b1, 128);
      HashShake256: return sponge(1'b1, 256);
      default: return '0;
    endcase
  endfunction

  function automatic length_t block_bytes(traits_t traits);
    return length_t'({traits.block_lanes, 3'b0});
  endfunction

  function automatic length_t state_bytes(traits_t traits);
    return traits.keccak ? 28'd200 : 28'd64;
  endfunction

  // A context is this beat, and then the state.
  typedef struct packed {
    logic [57:0] unused;
    logic squeezing;  // SHAKE's output has begun.
    logic hmac;
    hash_e hash;
    logic [63:0] bytes;  // Hashed so far.
  } header_t;

  localparam length_t HeaderBytes = 28'($bits(header_t) / 8);

  typedef struct packed {
    hash_e hash;
    traits_t traits;
    logic hmac;
    logic short_key;  // It is not empty, and fits a block.
    logic long_key;
    logic resume;
    logic suspend;
    logic has_message;
    logic has_result;  // A digest to give, or a tag to check.
    logic verify;
  } job_t;

  // A job takes the steps that it needs, in this order. The names are FIPS 198-1's.
  typedef enum logic [4:0] {
    StepIdle,
    StepCheck,
    StepCopyKey,  // K0 is the key,
    StepHashKey,  // or its hash.
    StepKeepKey,
    StepRestoreHeader,
    StepRestoreState,
    StepInnerPad,
    StepMessage,
    StepKeepInner,  // The inner hash joins K0 in the stash,
    StepOuter,  // and the two are hashed.
    StepResult,
    StepSaveHeader,
    StepSaveState,
    StepDrain,
    StepDone,
    StepAborted
  } step_e;

  // How a step feeds a string to a core or to the stash.
  typedef enum logic [1:0] {
    FeedNothing,
    FeedLanes,  // As it is, one lane at a time.
    FeedBlocks,  // It must be whole blocks.
    FeedPadded
  } feed_e;
endpackage
