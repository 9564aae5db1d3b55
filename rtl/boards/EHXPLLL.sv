// Declares as much of the ECP5's phase-locked loop as kt_ecp5_pll uses.
// verilog_lint: waive-start parameter-name-style
(* blackbox *)
module EHXPLLL #(
    parameter int    CLKI_DIV     = 1,
    parameter int    CLKFB_DIV    = 1,
    parameter string FEEDBK_PATH  = "CLKOP",
    parameter string CLKOP_ENABLE = "ENABLED",
    parameter int    CLKOP_DIV    = 8,
    parameter int    CLKOP_CPHASE = 0,
    parameter string CLKOS_ENABLE = "ENABLED",
    parameter int    CLKOS_DIV    = 8,
    parameter int    CLKOS_CPHASE = 0
) (
    input  logic CLKI,
    input  logic CLKFB,
    input  logic RST,
    input  logic STDBY,
    input  logic PHASESEL0,
    input  logic PHASESEL1,
    input  logic PHASEDIR,
    input  logic PHASESTEP,
    input  logic PHASELOADREG,
    input  logic PLLWAKESYNC,
    input  logic ENCLKOP,
    output logic CLKOP,
    output logic CLKOS,
    output logic LOCK
);
endmodule
