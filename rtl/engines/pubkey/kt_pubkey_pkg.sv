// The public-key engine's operands, and what its units share. keytile.microcode defines the
// instructions, and the build makes kt_pubkey_rom_pkg from it.
package kt_pubkey_pkg;
  import kt_pubkey_rom_pkg::*;

  // Besides those of kt_engine_pkg. kt_pubkey_codes.rdl says what each action has in them.
  localparam int unsigned InFirst = 3;
  localparam int unsigned InSecond = 4;
  localparam int unsigned InThird = 5;
  localparam int unsigned OutPublic = 1;

  localparam int unsigned MostDigestBytes = 64;

  typedef logic [7:0] byte_t;
  typedef logic [6:0] position_t;  // Of a byte in a row. Bytes past the row's end read as zero.

  // The literal of a transfer.
  typedef struct packed {
    logic both_lanes;
    logic second_lane;
    logic last;
    logic little_endian;
  } mode_t;

  // What the latest tests found.
  typedef struct packed {
    logic flag;
    logic [Window-2:0] older;
  } flags_t;

  // The flags as a signed digit, whose size picks an entry of a table.
  function automatic logic [Window-2:0] entry(flags_t flags);
    return flags.flag ? flags.older : ~flags.older;
  endfunction
endpackage
