// A Keccak sponge over a stream of padded blocks. With two rounds per cycle it also collects the
// next block while it permutes, and adds it in the permutation's last cycle.
module kt_keccak
  import kt_keccak_pkg::*;
#(
    parameter int unsigned Rounds = 2  // Per cycle: 1 or 2.
) (
    input logic clk_i,
    input logic clear_i, // Drops the work and zeroes every register, which also begins a message.

    input  logic               valid_i,
    output logic               ready_o,
    input  lane_t [Rounds-1:0] lanes_i,
    input  logic               pair_i,      // Lane 1 counts too.
    input  logic  [       4:0] position_i,  // Of lane 0 in the state.
    input  logic               last_i,      // The block ends here.
    input  logic               restore_i,   // The block is a saved state: no permutation follows.

    input  logic   squeeze_i,  // Permutes once more. Only while idle_o is high.
    output logic   idle_o,
    output lanes_t state_o
);
  localparam bit SharesXor = kt_tech_pkg::IsFpga && Rounds == 1;

  logic [4:0] round_q;
  logic running_q, ending, absorbed;
  logic [StateLanes-1:0] written;
  lanes_t stages[Rounds+1], addend;

  assign stages[0] = state_o;
  assign ending = round_q == 5'(KeccakRounds - Rounds);
  assign written = valid_i && ready_o ? StateLanes'({pair_i, 1'b1}) << position_i : '0;

  for (genvar i = 0; i < Rounds; i++) begin : g_round
    kt_keccak_round #(
        .Rests(SharesXor)
    ) u_round (
        .state_i(stages[i]),
        .round_i(SharesXor && !running_q ? 5'(KeccakRounds) : round_q | 5'(i)),
        .state_o(stages[i+1])
    );
  end

  if (Rounds == 1) begin : g_direct
    assign ready_o = !running_q;
    assign idle_o = !running_q;
    assign absorbed = valid_i && ready_o && last_i && !restore_i;
    for (genvar i = 0; i < StateLanes; i++) begin : g_lane
      assign addend[i] = written[i] ? lanes_i[0] : '0;
    end
  end else begin : g_buffered
    logic full_q, restored_q, merge;
    lane_t [1:0] by_parity;
    lanes_t block;

    assign ready_o = !full_q;
    assign idle_o = !running_q && !full_q;
    assign merge = full_q && (!running_q || ending);
    assign absorbed = merge && !restored_q;
    assign addend = merge ? block : '0;
    assign by_parity = position_i[0] ? {lanes_i[0], lanes_i[1]} : lanes_i;

    for (genvar i = 0; i < StateLanes; i++) begin : g_lane
      kt_wiped_register #(
          .Bits($bits(lane_t))
      ) u_lane (
          .clk_i,
          .clear_i(clear_i || merge),
          .load_i(written[i]),
          .d_i(by_parity[i%2]),
          .q_o(block[i])
      );
    end

    always_ff @(posedge clk_i) begin
      if (clear_i || merge) {full_q, restored_q} <= '0;
      else if (valid_i && ready_o) {full_q, restored_q} <= {last_i, restore_i};
    end
  end

  if (SharesXor) begin : g_one_xor
    // A lane is read, added to and written back, so a bit of the state takes two 4-input tables.
    lane_t sum;
    logic unused_addend;

    assign unused_addend = ^addend;
    assign sum = running_q ? '0 : state_o[position_i] ^ lanes_i[0];

    always_ff @(posedge clk_i) begin
      for (int i = 0; i < StateLanes; i++) begin
        if (clear_i) state_o[i] <= '0;
        else if (running_q || written[i]) state_o[i] <= stages[1][i] ^ sum;
      end
    end
  end else begin : g_every_xor
    always_ff @(posedge clk_i) begin
      if (clear_i) state_o <= '0;
      else state_o <= (running_q ? stages[Rounds] : state_o) ^ addend;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {round_q, running_q} <= '0;
    end else begin
      round_q <= running_q && !ending ? round_q + 5'(Rounds) : '0;
      running_q <= running_q && !ending || absorbed || squeeze_i;
    end
  end
endmodule
