// Key slots, and what an engine's wrapper asks of the store that has them.
package kt_key_pkg;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;

  localparam int unsigned Slots = 16;
  localparam int unsigned SlotBytes = 256;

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
    slot_bytes_t bytes;
    slot_t parent;  // A saved context's key.
  } policy_t;

  typedef struct packed {
    slot_state_e state;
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
    logic sink_exportable;
    length_t sink_bytes;
  } claim_t;

  typedef struct packed {
    error_e error;
    facts_t facts;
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
