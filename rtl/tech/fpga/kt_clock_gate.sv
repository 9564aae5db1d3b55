// An FPGA has few global clocks and a gate in the fabric adds skew, so the clock runs free.
module kt_clock_gate (
    input  logic clk_i,
    input  logic enable_i,
    output logic clk_o
);
  logic unused_enable;

  assign unused_enable = enable_i;
  assign clk_o = clk_i;
endmodule
