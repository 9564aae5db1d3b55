// An engine's own clock: a ring of gates, halved. Choose Stages so that the engine meets its period
// at the fastest corner.
module kt_ring_clock #(
    parameter int unsigned Stages = 101  // Odd.
) (
    input  logic rst_ni,
    input  logic enable_i,
    output logic clk_o
);
  logic [Stages-1:0] outputs;

  for (genvar i = 0; i < Stages; i++) begin : g_stage
    kt_ring_gate gate (
        .enable_i(i != 0 || enable_i),
        .in_i(outputs[(i+Stages-1)%Stages]),
        .out_o(outputs[i])
    );
  end

  always_ff @(posedge outputs[0] or negedge rst_ni) begin
    if (!rst_ni) clk_o <= 1'b0;
    else clk_o <= !clk_o;
  end
endmodule
