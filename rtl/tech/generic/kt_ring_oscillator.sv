// A free-running ring and the flip-flop that samples it. Without taps it is a plain ring. With
// them it is a shift register's feedback around inverters, in Fibonacci's form or in Galois's.
//
// No path through the ring can be timed. Simulation has a model in its place.
module kt_ring_oscillator #(
    parameter int unsigned Stages = 5,  // Odd.
    parameter logic [31:0] Taps = '0,  // Bit i taps the output of stage i, for 0 < i < Stages.
    parameter bit Galois = 1'b0
) (
    input  logic clk_i,
    input  logic enable_i,
    output logic sample_o,    // May be metastable: register it again.
    output logic simulated_o
);
  logic enable_q;
  logic [Stages:1] inputs, outputs, taps;

  assign taps = Taps[Stages:1];

  if (Galois) begin : g_galois
    assign inputs = {outputs[Stages-1:1], 1'b0} ^ (outputs[Stages] ? taps << 1 | 1 : '0);
  end else begin : g_fibonacci
    assign inputs = {outputs[Stages-1:1], outputs[Stages] ^ (^(outputs & taps))};
  end

  for (genvar i = 1; i <= Stages; i++) begin : g_stage
    kt_ring_gate u_gate (
        .enable_i(enable_q),
        .in_i(inputs[i]),
        .out_o(outputs[i])
    );
  end

  always_ff @(posedge clk_i) {enable_q, sample_o} <= {enable_i, outputs[Stages]};

  assign simulated_o = 1'b0;
endmodule
