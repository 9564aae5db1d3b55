// What the supervisor has set, and what the rest of the tile tells the management unit.
package kt_settings_pkg;
  import kt_codes_pkg::*;

  localparam int unsigned Windows = 4;

  // Memory that the DMA may use, in pages of 256 bytes. No burst spans two pages.
  typedef struct packed {
    logic [31:8] first, last;
    logic read, write;
    logic for_users;
  } window_t;

  typedef struct packed {
    logic ring;
    logic [1:0] divide;  // By 2^divide.
    logic [2:0] skip;  // One cycle in 2^skip at random, or none for zero.
  } clock_t;

  typedef struct packed {
    logic strike;  // One cycle: all work ends.
    logic flushing;  // From the strike until every buffer has been overwritten.
    logic closed;  // No work may begin.
  } panic_t;

  typedef struct packed {
    error_e error;  // ErrorNone if there is nothing to log.
    owner_e owner;
    logic write;
    logic [15:0] address;
  } refusal_t;

  function automatic logic may_touch(window_t [Windows-1:0] windows, owner_e owner, logic write,
                                     logic [31:8] page);
    may_touch = 1'b0;
    for (int i = 0; i < Windows; i++) begin
      may_touch |= page >= windows[i].first && page <= windows[i].last &&
          (write ? windows[i].write : windows[i].read) &&
          (owner != OwnerUser || windows[i].for_users);
    end
  endfunction
endpackage
