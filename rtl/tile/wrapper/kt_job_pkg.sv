// A job as software has set it up, and the wires between a wrapper and its engine.
package kt_job_pkg;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;

  localparam int unsigned InBlock = 4, OutBlock = 0;  // The operands of COMMAND.one_block.

  typedef struct packed {
    place_e place;
    length_t bytes;
    logic [31:0] address;
  } operand_t;

  typedef struct packed {
    owner_e owner;
    purpose_e purpose;
    logic [15:0] options;
    path_e path;
    logic keyed;
    kt_key_pkg::job_slots_t slots;
    purpose_e sink_purpose;
    logic sink_exportable, sink_internal;
    operand_t [Inputs-1:0] in;
    operand_t [Outputs-1:0] out;
  } job_t;

  // Between a wrapper and the registers on its engine's clock.
  typedef struct packed {
    logic run;  // May rise while idle. Its fall aborts a job that has not finished.
    logic wipe;  // Its rise aborts even with no job, so that the engine forgets all.
    logic in_valid;
    beat_t in;
    logic out_ready;
  } link_req_t;

  typedef struct packed {
    logic idle;
    logic finished;  // The engine is done and has no more beats, until run falls.
    error_e error;
    logic in_ready;
    logic out_valid;
    block_t out;
  } link_rsp_t;

  // The ports of kt_engine_pkg, in each direction.
  typedef struct packed {
    logic starting;
    logic aborting;
    logic in_valid;
    logic out_ready;
  } to_engine_t;

  typedef struct packed {
    logic in_ready;
    logic out_valid;
    logic done;
    error_e error;
    logic busy;
  } from_engine_t;

  function automatic logic in_memory(operand_t operand);
    return operand.place == PlaceMemory && operand.bytes != 0;
  endfunction

  // Wrapping is AES-GCM and derivation is HMAC, under stricter rules. A coupled key is ECB's.
  function automatic purpose_e engine_purpose(purpose_e purpose);
    if (purpose == PurposeCoupled) return PurposeAesEcb;
    if (purpose == PurposeWrap) return PurposeAesGcm;
    return purpose == PurposeDerive ? PurposeHmac : purpose;
  endfunction

  // Their input whose first four bytes the tile replaces with the policy. Other jobs have none.
  function automatic logic [Inputs-1:0] bound_input(purpose_e purpose);
    if (purpose == PurposeWrap) return kt_key_pkg::input_at(kt_key_pkg::InWrapPolicy);
    return purpose == PurposeDerive ? kt_key_pkg::input_at(kt_key_pkg::InDerivePolicy) : '0;
  endfunction

  function automatic logic [15:0] strobe_for(logic [7:0] left);
    return left >= 16 ? '1 : ~(16'hffff << left[3:0]);
  endfunction

  // A count of bytes left, as a beat carries it.
  function automatic logic [7:0] saturate(logic [28:0] bytes);
    return bytes > 255 ? 8'd255 : bytes[7:0];
  endfunction

  // Whether a beat with `left` bytes from its first on has the end of its operand in this word.
  function automatic logic ends_beat(logic [1:0] word, logic [7:0] left);
    return word == 3 || left <= {4'b0, word, 2'b0} + 8'd4;
  endfunction
endpackage
