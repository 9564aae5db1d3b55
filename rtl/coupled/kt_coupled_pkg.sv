// What the parts of the coupled commands share. docs/coprocessor.md describes the whole.
package kt_coupled_pkg;
  import kt_codes_pkg::*;

  localparam int unsigned MaxBytes = 64 * 1024;  // An interrupt waits for a command's end.

  typedef logic [$clog2(MaxBytes):0] bytes_t;
  typedef logic [$clog2(MaxBytes/4):0] words_t;

  typedef enum logic [2:0] {
    ActionNone,
    ActionRandom,
    ActionSeed,
    ActionSample,  // For XCrypto: a word of the DRBG, perhaps after a word of additional input.
    ActionLoadKey,
    ActionUseKey,
    ActionAes,
    ActionSha3
  } action_e;

  // An instruction with its operands.
  typedef struct packed {
    action_e action;
    error_e objection;  // Why it cannot begin, if there is a reason.
    logic machine;
    logic indirect;  // rs1 points at the two addresses.
    logic [3:0] options;  // The engine's, or the slot to use.
    logic no_slot;
    bytes_t in_bytes, out_bytes;
  } order_t;

  // The key that encrypts and decrypts.
  typedef struct packed {
    purpose_e purpose;
    kt_key_pkg::slot_t slot;
  } choice_t;

  function automatic logic on_keys(order_t order);
    return order.action inside {ActionLoadKey, ActionUseKey};
  endfunction

  function automatic logic on_rng(order_t order);
    return order.action inside {ActionSeed, ActionSample};
  endfunction

  function automatic logic is_one_block(order_t order);
    return order.action == ActionAes && !order.indirect;
  endfunction

  function automatic engine_e engine(order_t order);
    if (order.action == ActionAes) return EngineAes;
    return order.action == ActionSha3 ? EngineHash : EngineRng;
  endfunction

  function automatic words_t words(bytes_t bytes);
    return words_t'((bytes + bytes_t'(3)) >> 2);
  endfunction
endpackage
