// A job as software has set it up, and the wires between a wrapper and its engine.
package kt_job_pkg;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;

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
    logic sink_exportable;
    operand_t [Inputs-1:0] in;
    operand_t [Outputs-1:0] out;
  } job_t;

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

  // A count of bytes left, as a beat carries it.
  function automatic logic [7:0] saturate(logic [28:0] bytes);
    return bytes > 255 ? 8'd255 : bytes[7:0];
  endfunction

  // Whether a beat with `left` bytes from its first on has the end of its operand in this word.
  function automatic logic ends_beat(logic [1:0] word, logic [7:0] left);
    return word == 3 || left <= {4'b0, word, 2'b0} + 8'd4;
  endfunction
endpackage
