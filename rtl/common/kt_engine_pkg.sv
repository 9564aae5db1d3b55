// The contract between an engine and its wrapper. Every engine has these ports:
//
//   clk_i, rst_ni   The clock may stop whenever start_i and busy_o are both low.
//   start_i         One cycle, only while busy_o is low.
//   command_i       Steady from start_i until done_o or abort_i.
//   abort_i         One cycle, at any time. The job ends with no done_o and no more beats.
//   in_valid_i, in_ready_o, in_i (beat_t)
//                   Each input operand that is not empty, in order of index, from a new beat.
//   out_valid_o, out_ready_i, out_o (block_t)
//                   Each output operand likewise. The wrapper drops the bytes past its length.
//   done_o, error_o One cycle. Without an error, every beat has been taken by then. With one, the
//                   engine may stop anywhere, and the wrapper discards the rest.
//   busy_o          From the cycle after start_i until the engine holds nothing of the job.
//
// Every input comes straight from a register on clk_i, and every output goes straight into one.
// Either stream may stall for any time.
package kt_engine_pkg;
  localparam int unsigned Inputs = 6;
  localparam int unsigned Outputs = 3;

  // The operands whose meaning the wrapper must know. An engine names the others.
  localparam int unsigned InKey = 0;
  localparam int unsigned InContext = 1;  // Not empty: the job continues a saved message.
  localparam int unsigned InNonce = 2;  // May come from a slot that the DRBG has filled.
  localparam int unsigned OutSecret = 0;  // Where an engine puts a result that is itself a key.
  localparam int unsigned OutContext = 2;  // Not empty: the job saves the message, unfinished.

  typedef logic [127:0] block_t;  // Byte 0 of a string is in bits 7:0.
  typedef logic [27:0] length_t;  // In bytes.

  // What the key store vouches for. An engine refuses, with ErrorPolicy, any operation that would
  // give a protected key away under these facts.
  typedef struct packed {
    logic protected_key;  // The key may not leave in clear.
    logic fresh_nonce;  // InNonce is from the DRBG, nobody has seen it, and it serves only once.
    logic sealed_output;  // OutSecret goes to a protected slot.
  } facts_t;

  typedef struct packed {
    facts_t facts;
    kt_codes_pkg::purpose_e purpose;  // The wrapper has checked that the key has this purpose.
    logic [15:0] options;  // The engine's own.
    length_t [Inputs-1:0] in_bytes;
    length_t [Outputs-1:0] out_bytes;
  } command_t;

  typedef struct packed {
    logic [2:0] operand;
    logic last;  // The operand ends in this beat.
    logic [7:0] left;  // The operand's bytes from this beat's first on, or 255 if there are more.
    block_t data;  // Bytes past the operand's end are zero.
  } beat_t;

  // Zeroes all but the first `count` bytes.
  function automatic block_t keep_bytes(block_t data, logic [7:0] count);
    return count >= 16 ? data : data & ~({128{1'b1}} << {count[3:0], 3'b0});
  endfunction
endpackage
