// What the parts of the computing bank share. docs/csram.md describes the whole.
package kt_csram_pkg;
  import kt_codes_pkg::*;

  localparam int unsigned Rows = 128;
  localparam int unsigned Lanes = 8;  // Each is a sub-bank.
  localparam int unsigned RowBytes = 8 * Lanes;
  localparam int unsigned AesRounds = 10;

  typedef logic [63:0] lane_t;
  typedef lane_t [Lanes-1:0] row_t;
  typedef logic [$clog2(Rows)-1:0] index_t;
  typedef logic [$clog2(8*RowBytes)-1:0] position_t;

  // The fields of the registers OPERATION and DETAIL.
  typedef struct packed {
    logic [Lanes-1:0] kept;
    position_t position;
    csram_unit_e unit;
    logic lookup;
    csram_source_e source;
    logic [7:0] b, a, target;
  } operation_t;

  // An ordinary access, to 16 aligned bytes.
  typedef struct packed {
    logic valid;
    index_t row;
    logic [1:0] quarter;
  } access_t;

  // Where a step of a sequence takes its position from.
  typedef enum logic [1:0] {
    AtPosition,
    AtDegree,
    AtTopDigit  // The degree, rounded down to whole digits.
  } at_e;

  // In a step, a row with bit 7 set is argument (bits 4:3) plus an offset (bits 2:0).
  typedef struct packed {
    at_e at;
    logic [1:0] stride;  // What each turn of the loop adds to b.
    operation_t operation;
  } step_t;

  // A sequence's steps, which have one loop.
  typedef struct packed {
    logic [7:0] first, loop_first, loop_last, last;
    logic [6:0] turns;  // Zero for one in each whole digit of the degree.
    logic [2:0] span;  // The rows of each argument.
  } outline_t;

  function automatic logic reads_rows(csram_source_e source);
    return source <= CsramSourceXor;
  endfunction
endpackage
