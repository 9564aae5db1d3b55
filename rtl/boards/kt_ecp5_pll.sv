// One of the ECP5's phase-locked loops. It makes 600 MHz from 25 MHz, and divides that.
module kt_ecp5_pll #(
    parameter int Divisor = 12  // Up to 128.
) (
    input  logic clk_i,
    output logic clk_o,
    output logic locked_o
);
  logic feedback;

  // The loop filter's settings and the idle levels are those that Project Trellis's ecppll gives.
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV(1),
      .CLKFB_DIV(1),
      .FEEDBK_PATH("CLKOP"),
      .CLKOP_ENABLE("ENABLED"),
      .CLKOP_DIV(600 / 25),
      .CLKOP_CPHASE(11),
      .CLKOS_ENABLE("ENABLED"),
      .CLKOS_DIV(Divisor),
      .CLKOS_CPHASE(11)
  ) loop (
      .CLKI(clk_i),
      .CLKFB(feedback),
      .RST(1'b0),
      .STDBY(1'b0),
      .PHASESEL0(1'b0),
      .PHASESEL1(1'b0),
      .PHASEDIR(1'b1),
      .PHASESTEP(1'b1),
      .PHASELOADREG(1'b1),
      .PLLWAKESYNC(1'b0),
      .ENCLKOP(1'b0),
      .CLKOP(feedback),
      .CLKOS(clk_o),
      .LOCK(locked_o)
  );
endmodule
