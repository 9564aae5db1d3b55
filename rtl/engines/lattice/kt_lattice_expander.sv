// Expands the matrix A from rho, row by row, on a Keccak of its own and beside all other work
// (FIPS 203, Algorithm 7; FIPS 204, Algorithms 30 and 32). All of it is public.
module kt_lattice_expander
  import kt_keccak_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Group  = 4,  // Candidates in a cycle.
    parameter int unsigned Rounds = 2   // In a cycle. With 2, it samples while it permutes.
) (
    input logic clk_i,
    input logic wipe_i,
    input set_t traits_i,

    input  logic        seed_i,  // The fourth word of rho starts it.
    input  word_t       word_i,
    output logic  [3:0] rows_o,  // How many are complete.

    output place_t                   write_o,
    output coefficient_t [Group-1:0] group_o
);
  localparam int unsigned RateBits = 1344;  // SHAKE128's.
  localparam int unsigned Steps = RateBits / (12 * Group);

  // Which entry.
  word_t [3:0] rho_q;
  logic [2:0] words_q, column_q;
  logic begun_q, complete, running;

  assign running = words_q == 4 && rows_o != traits_i.k;

  always_ff @(posedge clk_i) begin
    begun_q <= running && !complete && !wipe_i;
    if (wipe_i) begin
      {rho_q, words_q, column_q, rows_o} <= '0;
    end else if (seed_i) begin
      {rho_q, words_q} <= {word_i, rho_q[3:1], words_q + 1'b1};
    end else if (complete) begin
      column_q <= column_q + 1'b1;
      if (4'(column_q) + 1'b1 == traits_i.l) {rows_o, column_q} <= {rows_o + 1'b1, 3'd0};
    end
  end

  // Its blocks.
  lanes_t state_q, first_block, stages[Rounds+1];
  logic [4:0] round_q;
  logic permuted, released, available, exhausted;
  logic [RateBits-1:0] block;

  assign first_block = {256'b0, 8'h80, 1056'b0, 8'h1f, 8'(rows_o), 8'(column_q), rho_q};
  assign permuted = round_q == 5'(KeccakRounds);
  assign stages[0] = state_q;

  for (genvar i = 0; i < Rounds; i++) begin : g_round
    kt_keccak_round u_round (
        .state_i(stages[i]),
        .round_i((permuted ? '0 : round_q) | 5'(i)),
        .state_o(stages[i+1])
    );
  end

  always_ff @(posedge clk_i) begin
    if (!begun_q) begin
      state_q <= first_block;
      round_q <= '0;
    end else if (!permuted || released) begin
      state_q <= stages[Rounds];
      round_q <= (permuted ? '0 : round_q) + 5'(Rounds);
    end
  end

  if (Rounds == 1) begin : g_direct
    assign block = RateBits'(state_q);
    assign available = permuted;
    assign released = exhausted;
  end else begin : g_buffered
    assign released = permuted && (!available || exhausted);

    always_ff @(posedge clk_i) begin
      available <= begun_q && (released || available && !exhausted);
      if (released || wipe_i) block <= RateBits'(state_q);
    end
  end

  // Their candidates: 12 bits each for ML-KEM, 24 for ML-DSA.
  logic [$clog2(Steps+1)-1:0] step_q, next_step;
  logic [Steps/2-1:0][24*Group-1:0] chunks;
  logic [24*Group-1:0] chunk;
  coefficient_t [Group-1:0] candidates_q;
  logic [Group-1:0] accept;
  logic offered_q;

  assign next_step = step_q + (traits_i.kem ? 1 : 2);
  assign exhausted = available && 32'(next_step) == Steps;

  assign chunks = block;
  assign chunk = chunks[step_q>>1];

  always_ff @(posedge clk_i) begin
    offered_q <= begun_q && available;
    if (!begun_q || exhausted) step_q <= '0;
    else if (available) step_q <= next_step;
    for (int i = 0; i < Group; i++) begin
      if (!traits_i.kem) candidates_q[i] <= chunk[24*i+:23];
      else candidates_q[i] <= 23'(step_q[0] ? chunk[12*(Group+i)+:12] : chunk[12*i+:12]);
    end
  end

  for (genvar i = 0; i < Group; i++) begin : g_accept
    assign accept[i] = offered_q && candidates_q[i] < modulus(traits_i.kem);
  end

  kt_lattice_collector #(
      .Group(Group)
  ) u_collector (
      .clk_i,
      .run_i(begun_q && !complete),
      .accept_i(accept),
      .candidates_i(candidates_q),
      .write_o(write_o.valid),
      .first_o(write_o.first),
      .group_o,
      .done_o(complete)
  );

  assign write_o.slot = {column_q, rows_o[2:0]};
endmodule
