// Stands in for a ring oscillator's physics: a phase that drifts against the clock, with jitter. It
// says nothing about a real ring.
//
// The jitter comes from the operating system's secure generator. With +noise_seed=N it comes from a
// congruential generator instead, so a run repeats and nothing that it makes is secret.
module kt_ring_oscillator #(
    parameter int unsigned        Stages = 5,
    parameter logic        [31:0] Taps   = '0,
    parameter bit                 Galois = 1'b0
) (
    input  logic clk_i,
    input  logic enable_i,
    output logic sample_o,
    output logic simulated_o
);
  // A turn has 256 steps. A plain ring's jitter spans a sixteenth; one with taps is chaotic.
  localparam logic [7:0] Drift = 8'(3001 / Stages + int'(Galois));
  localparam int unsigned JitterShift = Taps == 0 ? 4 : 0;

  logic [8:0] duty = 9'd128;  // The steps for which the output is high. Tests break a ring by this.
  logic [7:0] phase;
  logic [63:0] seeded;
  int noise_file = 0;

  initial begin
    automatic string name = $sformatf("%m");
    phase = '0;
    if ($value$plusargs("noise_seed=%h", seeded)) begin
      foreach (name[i]) seeded = scrambled(seeded ^ 64'(name[i]));
    end else begin
      noise_file = $fopen("/dev/urandom", "rb");
      if (noise_file == 0) $fatal(1, "cannot open /dev/urandom");
    end
  end

  final if (noise_file != 0) $fclose(noise_file);

  function automatic logic [63:0] scrambled(logic [63:0] x);
    return x * 64'd6364136223846793005 + 64'd1442695040888963407;
  endfunction

  always @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [7:0] noise = seeded[63:56];
      if (noise_file != 0) noise = 8'($fgetc(noise_file));
      seeded <= scrambled(seeded);
      phase <= phase + Drift + (noise >> JitterShift);
    end
    sample_o <= 9'(phase) < duty;
  end

  assign simulated_o = 1'b1;
endmodule
