// Four plain rings and a Fibonacci-Galois pair, sampled and added into one bit.
module kt_noise_source (
    input  logic clk_i,
    input  logic enable_i,    // Low: the rings stand still.
    output logic bit_o,
    output logic simulated_o
);
  localparam int unsigned Rings = 6;

  // The lengths are coprime, against locking. The taps leave neither ring a state to rest in: the
  // Galois ring's are even in number, and the Fibonacci ring's are even at odd and at even stages.
  localparam int unsigned Stages[Rings] = '{7, 11, 13, 17, 15, 31};
  localparam logic [31:0] Taps[Rings] = '{4: 32'h0000_40f4, 5: 32'h08b3_a77a, default: '0};

  logic [Rings-1:0] samples, simulated;

  for (genvar i = 0; i < Rings; i++) begin : g_ring
    kt_ring_oscillator #(
        .Stages(Stages[i]),
        .Taps(Taps[i]),
        .Galois(i == Rings - 1)
    ) u_ring (
        .clk_i,
        .enable_i,
        .sample_o(samples[i]),
        .simulated_o(simulated[i])
    );
  end

  always_ff @(posedge clk_i) bit_o <= enable_i && ^samples;

  assign simulated_o = simulated != 0;
endmodule
