// A register for secrets. An FPGA's flip-flops have an enable and a clear, so it takes no logic.
module kt_wiped_register #(
    parameter int unsigned Bits = 1
) (
    input  logic            clk_i,
    input  logic            clear_i,  // Overwrites it with zeros; wins over load_i.
    input  logic            load_i,
    input  logic [Bits-1:0] d_i,
    output logic [Bits-1:0] q_o
);
  always_ff @(posedge clk_i) begin
    if (clear_i) q_o <= '0;
    else if (load_i) q_o <= d_i;
  end
endmodule
