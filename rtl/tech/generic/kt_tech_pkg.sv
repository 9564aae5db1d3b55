// What the technology can do.
package kt_tech_pkg;
  localparam bit GatesClocks = 1'b1;  // kt_clock_gate really stops its clock.

  // Logic is look-up tables, carries ripple, and a flip-flop's enable and clear cost nothing.
  localparam bit IsFpga = 1'b0;
endpackage
