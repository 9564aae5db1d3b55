// Brings levels in from another clock. Each bit arrives on its own, so a value of several bits must
// change in one bit at a time, or be right in any mixture.
module kt_synchronizer #(
    parameter int unsigned Bits   = 1,
    parameter int unsigned Stages = 2
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic [Bits-1:0] in_i,
    output logic [Bits-1:0] out_o
);
  logic [Stages-2:0][Bits-1:0] settling_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {out_o, settling_q} <= '0;
    else {out_o, settling_q} <= {settling_q, in_i};
  end
endmodule
