// Stops a clock without glitches. It only saves power and simulation time: the logic behind it
// must work the same if the clock never stops.
module kt_clock_gate (
    input  logic clk_i,
    input  logic enable_i,  // Lets the next rising edge through.
    output logic clk_o
);
  logic enable_q;

  always_latch if (!clk_i) enable_q = enable_i;

  assign clk_o = clk_i & enable_q;
endmodule
