// What the technology can do.
package kt_tech_pkg;
  localparam bit GatesClocks = 1'b1;  // kt_clock_gate really stops its clock.
endpackage
