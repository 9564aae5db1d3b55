// The AES engine's operands and options, and the types that its parts share.
package kt_aes_pkg;
  import kt_engine_pkg::block_t;
  import kt_engine_pkg::length_t;

  // The operands beside the key and the context.
  localparam int unsigned InIv = 2;  // Also CCM's nonce and XTS's tweak.
  localparam int unsigned InAad = 3;
  localparam int unsigned InData = 4;
  localparam int unsigned InTag = 5;  // The tag to check.
  localparam int unsigned OutData = 0;
  localparam int unsigned OutTag = 1;

  // The fields of a command's options, by their lowest bit.
  localparam int unsigned OptionDecrypt = 0;  // For CMAC, verify.
  localparam int unsigned OptionCcmTagBytes = 4;  // Five bits, read in a first part that suspends.

  // The blocks of a saved context.
  localparam logic [2:0] SavedChain = 0;  // The chaining value, CBC-MAC or GHASH.
  localparam logic [2:0] SavedCounter = 1;  // The next counter block or tweak.
  localparam logic [2:0] SavedTagMask = 2;
  localparam logic [2:0] SavedLengths = 3;  // A lengths_t: what the message may still take.
  localparam logic [2:0] SavedNotes = 4;  // A notes_t.
  localparam int unsigned ContextBytes = 80;

  typedef struct packed {
    logic [63:0] data;
    logic [63:0] aad;
  } lengths_t;

  typedef struct packed {
    kt_codes_pkg::purpose_e mode;
    logic past_aad;  // The message has had data, or a partial block of AAD.
    logic [4:0] tag_bytes;  // As promised in CCM's first block.
  } progress_t;

  // CCM puts the AAD's length before it, which pushes the end of each beat into the next block.
  typedef struct packed {
    logic [3:0] bytes;  // 2, 6 or 10.
    logic [79:0] data;
  } carry_t;

  typedef struct packed {
    carry_t carry;
    progress_t progress;
  } notes_t;

  // A command, decoded.
  typedef struct packed {
    kt_codes_pkg::purpose_e mode;
    kt_aes_cipher_pkg::key_size_e key_size;
    logic decrypt;
    logic resume;
    logic suspend;
    logic hashed_iv;  // GCM with an IV that is not 96 bits.
    logic has_aad;
    logic has_data;
    logic [4:0] tag_bytes;  // For XTS, the bytes of a final partial block, which leave like a tag.
    length_t iv_bytes;
    length_t aad_bytes;
    length_t data_bytes;
  } job_t;

  // The beat that the engine is working on.
  typedef struct packed {
    logic last;
    logic before_partial;  // The next beat is the operand's last, and is not a whole block.
    logic [4:0] bytes;
    block_t data;
  } chunk_t;

  // The steps of a job, in order. A job skips those that it has no use for.
  typedef enum logic [4:0] {
    StepIdle,
    StepCheck,  // Refuses a bad command.
    StepKey,  // Reads the key.
    StepExpand,  // Starts the key expansion.
    StepSubkey,  // GCM, CMAC: enciphers zero.
    StepRestore,  // Reads the context, in place of the steps up to StepAccount.
    StepTotals,  // CCM in parts: reads the message's lengths.
    StepIv,  // Reads an IV of one beat.
    StepHashIv,  // GCM: hashes an IV that is not 96 bits,
    StepHashIvLength,  // then its length,
    StepTakeHash,  // and takes the hash as the first counter block.
    StepHeader,  // CCM: authenticates the block B0.
    StepTagMask,  // GCM, CCM: enciphers the first counter block.
    StepTweak,  // XTS: enciphers the tweak,
    StepRekey,  // then changes to the data key.
    StepAccount,  // Checks this job's lengths against the message's.
    StepAad,
    StepAadCarry,  // CCM: authenticates the AAD that its length pushed past the last beat.
    StepData,
    StepClose,  // Authenticates GCM's lengths, or the padding of CMAC's empty message.
    StepWriteTag,
    StepCheckTag,
    StepSave,  // Writes the context, in place of the three steps above.
    StepDrain,  // Waits for the last beat to leave.
    StepDone,
    StepAborted
  } step_e;

  // The register that takes a block when it leaves the cipher.
  typedef enum logic [1:0] {
    SinkNone,
    SinkChain,
    SinkSubkey,
    SinkTagMask
  } sink_e;

  typedef struct packed {
    sink_e sink;
    logic emit;  // The block is output.
    logic authenticate;  // Its ciphertext (GCM) or plaintext (CCM) is authenticated.
  } route_t;

  // What travels beside a block through the cipher. The result is the cipher's output plus `mask`,
  // cut to `bytes`.
  typedef struct packed {
    route_t route;
    logic [4:0] bytes;
    block_t mask;
  } ticket_t;

  // Multiplies a little-endian number by x in GF(2^128), as XTS does and, on reversed bytes, CMAC.
  function automatic block_t double_block(block_t block);
    return block << 1 ^ (block[127] ? 128'h87 : '0);
  endfunction

  // What GHASH multiplies in a cycle.
  function automatic int unsigned ghash_digit_bits(bit fast);
    return fast ? 128 : kt_tech_pkg::IsFpga ? 4 : 16;
  endfunction
endpackage
