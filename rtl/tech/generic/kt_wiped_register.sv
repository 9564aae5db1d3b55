// A register for secrets. One AND-OR gate per bit loads, holds or wipes it, and is smaller than
// the multiplexer of a plain enable.
module kt_wiped_register #(
    parameter int unsigned Bits = 1
) (
    input  logic            clk_i,
    input  logic            clear_i,  // Overwrites it with zeros; wins over load_i.
    input  logic            load_i,
    input  logic [Bits-1:0] d_i,
    output logic [Bits-1:0] q_o
);
  logic load, hold;

  assign load = !clear_i && load_i;
  assign hold = !clear_i && !load_i;

  always_ff @(posedge clk_i) q_o <= (load ? d_i : '0) | (hold ? q_o : '0);
endmodule
