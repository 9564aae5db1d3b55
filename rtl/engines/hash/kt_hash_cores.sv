// SHA-2 and Keccak behind one set of ports. Only the one that a job uses has a clock.
module kt_hash_cores
  import kt_codes_pkg::*;
  import kt_hash_pkg::*;
  import kt_keccak_pkg::*;
  import kt_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 2
) (
    input logic clk_i,
    input logic clear_i,
    input job_t job_i,
    input logic restart_i,

    // From kt_hash_feeder.
    input  logic               valid_i,
    output logic               ready_o,
    input  lane_t [Rounds-1:0] lanes_i,
    input  logic               pair_i,
    input  logic  [       4:0] position_i,
    input  logic               last_i,
    input  logic               restore_i,   // The lanes are a saved state.

    input  logic        squeeze_i,
    output logic        idle_o,
    input  logic        save_i,     // lane_o is of the state to save, not of the digest.
    input  logic  [4:0] index_i,
    output lane_t       lane_o
);
  logic keccak, sha2_clk, sha2_ready, sha2_idle, keccak_clk, keccak_ready, keccak_idle;
  state_t initial_state, sha2_state;
  lane_t [7:0] sha2_lanes;
  lanes_t keccak_lanes;
  logic [4:0] keccak_position, keccak_index;

  // In an FPGA, kt_keccak reads the lane that it adds to. One of these numbers is always zero, so
  // one multiplexer serves both.
  assign keccak_position = kt_tech_pkg::IsFpga ? position_i | index_i : position_i;
  assign keccak_index = kt_tech_pkg::IsFpga ? keccak_position : index_i;

  assign keccak = job_i.traits.keccak;
  assign ready_o = keccak ? keccak_ready : sha2_ready || restore_i;
  assign idle_o = keccak ? keccak_idle : sha2_idle;
  assign sha2_lanes = digest(sha2_state, job_i.traits.wide || save_i);
  assign lane_o = keccak ? keccak_lanes[keccak_index] : sha2_lanes[index_i[2:0]];

  always_comb begin
    case (job_i.hash)
      HashSha224: initial_state = Initial224;
      HashSha256: initial_state = Initial256;
      HashSha384: initial_state = Initial384;
      HashSha512224: initial_state = Initial512To224;
      HashSha512256: initial_state = Initial512To256;
      default: initial_state = Initial512;
    endcase
  end

  kt_clock_gate u_sha2_gate (
      .clk_i,
      .enable_i(clear_i || !keccak),
      .clk_o(sha2_clk)
  );

  kt_sha2 #(
      .Rounds(Rounds)
  ) u_sha2 (
      .clk_i(sha2_clk),
      .clear_i,
      .wide_i(job_i.traits.wide),
      .start_i(restart_i),
      .initial_i(initial_state),
      .restore_i(valid_i && !keccak && restore_i),
      .valid_i(valid_i && !keccak && !restore_i),
      .ready_o(sha2_ready),
      .lanes_i,
      .idle_o(sha2_idle),
      .state_o(sha2_state)
  );

  kt_clock_gate u_keccak_gate (
      .clk_i,
      .enable_i(clear_i || keccak),
      .clk_o(keccak_clk)
  );

  kt_keccak #(
      .Rounds(Rounds)
  ) u_keccak (
      .clk_i(keccak_clk),
      .clear_i(clear_i || restart_i),
      .valid_i(valid_i && keccak),
      .ready_o(keccak_ready),
      .lanes_i,
      .pair_i,
      .position_i(keccak_position),
      .last_i,
      .restore_i,
      .squeeze_i,
      .idle_o(keccak_idle),
      .state_o(keccak_lanes)
  );
endmodule
