// HMAC's K0, a block long, and then its inner hash. It plays them back as a string, with ipad or
// opad added to K0 (FIPS 198-1, 4).
module kt_hash_stash
  import kt_engine_pkg::*;
  import kt_keccak_pkg::lane_t;
(
    input logic       clk_i,
    input logic       clear_i,
    input logic [4:0] block_lanes_i,

    input logic        write_i,
    input logic  [4:0] position_i,
    input lane_t       lane_i,

    input  logic         play_i,   // Low between two strings.
    input  logic         outer_i,
    input  logic   [7:0] bytes_i,
    input  logic         take_i,
    output block_t       beat_o,
    output logic   [7:0] left_o
);
  localparam int unsigned Beats = (128 + 64) / 16;  // SHA-512 needs the most.

  lane_t [Beats-1:0][1:0] lanes;
  logic [3:0] beat_q;

  for (genvar i = 0; i < 2 * Beats; i++) begin : g_lane
    kt_wiped_register #(
        .Bits($bits(lane_t))
    ) u_lane (
        .clk_i,
        .clear_i,
        .load_i(write_i && position_i == 5'(i)),
        .d_i(lane_i),
        .q_o(lanes[i/2][i%2])
    );
  end

  for (genvar i = 0; i < 2; i++) begin : g_half
    logic [7:0] pad;

    assign pad = {beat_q, 1'(i)} >= block_lanes_i ? 8'h00 : outer_i ? 8'h5c : 8'h36;
    assign beat_o[64*i+:64] = lanes[beat_q][i] ^ {8{pad}};
  end

  assign left_o = bytes_i - {beat_q, 4'b0};

  always_ff @(posedge clk_i) begin
    if (clear_i || !play_i) beat_q <= '0;
    else if (take_i && left_o > 16) beat_q <= beat_q + 1'b1;
  end
endmodule
