// Reset, for the first cycle.
module kt_reset (
    input  logic clk_i,
    output logic rst_no = 1'b0
);
  always_ff @(posedge clk_i) rst_no <= 1'b1;
endmodule
