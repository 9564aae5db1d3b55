// What an FPGA can do.
package kt_tech_pkg;
  localparam bit GatesClocks = 1'b0;
  localparam bit IsFpga = 1'b1;
endpackage
