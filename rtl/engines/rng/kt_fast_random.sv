// 32 bits per cycle, of low entropy: a cellular automaton of rules 90 and 150 that rings stir. It is
// linear, so one word gives the next away but for four bits. Keys and nonces never come from it.
module kt_fast_random (
    input  logic        clk_i,
    input  logic        rst_ni,
    output logic [31:0] word_o   // A new one on every edge.
);
  // With rule 150 in these cells and zeros beyond both ends, the polynomial is primitive.
  localparam logic [31:0] Rule150 = 32'h0000_4001;
  localparam int unsigned Rings = 4;
  localparam int unsigned Stages[Rings] = '{3, 5, 19, 23};

  logic [Rings-1:0] samples, samples_q, unused_simulated;
  logic [31:0] cells_q, stir;
  logic running_q;

  for (genvar i = 0; i < Rings; i++) begin : g_ring
    kt_ring_oscillator #(
        .Stages(Stages[i])
    ) u_ring (
        .clk_i,
        .enable_i(running_q),
        .sample_o(samples[i]),
        .simulated_o(unused_simulated[i])
    );

    assign stir[8*i+:8] = 8'(samples_q[i]) << 4;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {running_q, samples_q, cells_q} <= {1'b0, Rings'(0), 32'd1};
    end else begin
      {running_q, samples_q} <= {1'b1, samples};
      cells_q <= cells_q << 1 ^ cells_q >> 1 ^ cells_q & Rule150 ^ stir;
    end
  end

  assign word_o = cells_q;
endmodule
