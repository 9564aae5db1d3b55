// Key slots, and what an engine's wrapper asks of the store that has them.
package kt_key_pkg;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;

  localparam int unsigned Slots = 16;
  localparam int unsigned SlotBytes = 256;

  // The inputs of AES-GCM and HMAC that wrapping and derivation use.
  localparam int unsigned InWrapPolicy = 3;
  localparam int unsigned InWrapped = 4;
  localparam int unsigned InWrapTag = 5;
  localparam int unsigned OutWrapTag = 1;
  localparam int unsigned InDerivePolicy = 4;

  typedef logic [$clog2(Slots)-1:0] slot_t;
  typedef logic [Slots-1:0] slot_set_t;
  typedef logic [$clog2(SlotBytes):0] slot_bytes_t;

  typedef struct packed {
    slot_t slot;
    logic [$clog2(SlotBytes/16)-1:0] row;
  } slot_row_t;

  typedef enum logic [1:0] {
    SlotDirty,  // Waits to be overwritten.
    SlotEmpty,
    SlotReserved,  // Being filled, or being used up.
    SlotFull
  } slot_state_e;

  // Fixed when a slot is filled.
  typedef struct packed {
    owner_e owner;
    purpose_e purpose;
    logic exportable;
    logic internal;  // No software has ever known it.
    slot_bytes_t bytes;
    slot_t parent;  // A saved context's key.
  } policy_t;

  typedef struct packed {
    slot_state_e state;
    logic locked;  // Until reset, even if a panic has emptied it.
    policy_t policy;
  } slot_entry_t;

  // The slots that one job may use.
  typedef struct packed {
    slot_t key;  // Input 0.
    slot_t source;  // Another input.
    slot_t token;  // Another input, which the job uses up.
    slot_t sink;  // One output.
  } job_slots_t;

  // All that the rules need to know of a job.
  typedef struct packed {
    owner_e owner;
    purpose_e purpose;
    job_slots_t slots;
    logic keyed;
    logic [Inputs-1:0] from_memory, from_source, from_token;
    logic [Outputs-1:0] to_memory, to_sink;
    purpose_e sink_purpose;
    logic sink_exportable, sink_internal;
    length_t sink_bytes;
    logic decrypt;
    logic binds;  // The input that begins with the policy has room for it.
    logic whole_tag;  // Of 16 bytes.
  } claim_t;

  typedef struct packed {
    error_e error;
    facts_t facts;
    logic [31:0] binding;  // The policy of the key that is wrapped, unwrapped or derived.
    slot_bytes_t key_bytes, source_bytes, token_bytes;
  } verdict_t;

  // A wrapper claims its slots before a job, moves rows during it and frees the slots after it.
  typedef struct packed {
    logic claiming;
    claim_t claim;
    slot_set_t in_use;  // These cannot be erased.
    slot_set_t commit, discard;  // One cycle: reserved slots become full or dirty.
  } claim_req_t;

  typedef struct packed {
    logic judged;
    verdict_t verdict;
  } claim_rsp_t;

  typedef struct packed {
    logic valid;
    slot_row_t at;
  } slot_read_t;

  typedef struct packed {
    logic valid;
    slot_row_t at;
    block_t data;
  } slot_write_t;

  function automatic slot_set_t only(slot_t slot, logic condition);
    return slot_set_t'(condition) << slot;
  endfunction

  // Whether software may ask for a slot with this purpose.
  function automatic logic is_key(purpose_e purpose);
    return !(purpose inside {PurposeNone, PurposeNonce, PurposeContext});
  endfunction

  function automatic logic [Inputs-1:0] input_at(int unsigned index);
    return Inputs'(1) << index;
  endfunction

  function automatic logic is_free(slot_entry_t entry);
    return entry.state == SlotEmpty && !entry.locked;
  endfunction

  // A shorter key could be found by trying.
  function automatic logic can_be_internal(policy_t policy);
    return !policy.exportable && policy.bytes >= 16;
  endfunction

  // As the POLICY registers show it. Wrapped and derived keys depend on this layout for good.
  function automatic logic [31:0] policy_word(policy_t policy);
    return {
      7'b0,
      policy.bytes,
      4'b0,
      policy.internal,
      policy.exportable,
      policy.owner,
      2'b0,
      policy.purpose
    };
  endfunction

  function automatic logic fits_slot(length_t bytes);
    return bytes != 0 && bytes <= length_t'(SlotBytes);
  endfunction

  // Whether `owner` has something in the slot.
  function automatic error_e check_owned(slot_entry_t entry, owner_e owner);
    if (entry.state != SlotFull) return ErrorSlot;
    return entry.policy.owner == owner ? ErrorNone : ErrorPolicy;
  endfunction

  function automatic error_e first_error(error_e first, error_e second);
    return first != ErrorNone ? first : second;
  endfunction
endpackage
