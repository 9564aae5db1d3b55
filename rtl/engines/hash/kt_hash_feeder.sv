// Cuts a string's beats into the lanes of blocks, and pads it (FIPS 180-4, 5.1; FIPS 202, B.2).
module kt_hash_feeder
  import kt_engine_pkg::*;
  import kt_hash_pkg::*;
  import kt_keccak_pkg::lane_t;
#(
    parameter int unsigned Lanes = 2  // Per cycle, at most.
) (
    input logic           clk_i,
    input logic           clear_i,
    input traits_t        traits_i,
    input feed_e          feed_i,
    input logic           empty_i,   // The string has no beats.
    input logic    [63:0] hashed_i,  // The message's length in bytes, for SHA-2's last lane.

    input  logic         beat_valid_i,
    output logic         beat_ready_o,
    input  block_t       beat_i,
    input  logic   [7:0] left_i,

    output logic              valid_o,
    input  logic              ready_i,
    output lane_t [Lanes-1:0] lanes_o,
    output logic              pair_o,      // Lane 1 counts too.
    output logic  [      4:0] position_o,  // Of lane 0 in its block.
    output logic              last_o,      // The block ends here.

    output logic finished_o,
    output logic ragged_o     // FeedBlocks has ended inside a block.
);
  logic high_q;  // The beat's low lane has gone.
  logic ended_q;  // So has the last beat.
  logic marked_q;  // So has the first byte of the padding.
  logic closing_q;  // There was room for the rest of it in this block.

  logic ended, pads, taken, takes_high, spent, runs_out, marks, closing;
  logic [4:0] bytes;
  logic [4:0] room;  // The lanes of a block before those of SHA-2's length.
  logic [7:0] marker;
  lane_t trailer;
  lane_t [1:0] beat;

  assign ended = ended_q || empty_i;
  assign pads = feed_i == FeedPadded;
  assign bytes = ended ? 5'd0 : left_i > 16 ? 5'd16 : left_i[4:0];

  assign valid_o = feed_i != FeedNothing && (ended || beat_valid_i);
  assign taken = valid_o && ready_i;
  assign pair_o = Lanes == 2 && feed_i != FeedLanes && (traits_i.keccak || traits_i.wide) &&
      !high_q && position_o != traits_i.block_lanes - 1'b1;
  assign takes_high = pair_o || high_q;
  assign spent = takes_high || bytes <= 8;
  assign runs_out = spent && (ended || left_i <= 16);
  assign beat_ready_o = feed_i != FeedNothing && ready_i && !ended && spent;
  assign last_o = feed_i == FeedLanes ? runs_out :
      position_o + 5'(pair_o) == traits_i.block_lanes - 1'b1;

  assign marker = !traits_i.keccak ? 8'h80 : traits_i.extendable ? 8'h1f : 8'h06;
  assign trailer = traits_i.keccak ? 64'd1 << 63 : kt_sha2_pkg::swap_bytes(hashed_i << 3);
  assign room = traits_i.block_lanes - (traits_i.keccak ? 5'd0 : traits_i.wide ? 5'd2 : 5'd1);
  assign marks = pads && !marked_q && bytes < (takes_high ? 5'd16 : 5'd8);
  assign closing = closing_q || (marked_q || marks) && position_o < room;

  always_comb begin
    beat = ended ? '0 : beat_i;
    for (int i = 0; i < 16; i++) if (marks && bytes[3:0] == 4'(i)) beat[i/8][8*(i%8)+:8] |= marker;
    if (high_q) beat[0] = beat[1];
    if (closing && last_o) beat[pair_o] |= trailer;
  end

  assign lanes_o = beat[Lanes-1:0];
  assign finished_o = taken && (pads ? closing && last_o : runs_out);
  assign ragged_o = finished_o && feed_i == FeedBlocks &&
      !(last_o && bytes == (takes_high ? 5'd16 : 5'd8));

  always_ff @(posedge clk_i) begin
    if (clear_i || finished_o) begin
      {high_q, ended_q, marked_q, closing_q, position_o} <= '0;
    end else if (taken) begin
      {high_q, ended_q, marked_q, closing_q} <= {!spent, runs_out, marked_q || marks, closing};
      position_o <= last_o ? '0 : position_o + (pair_o ? 5'd2 : 5'd1);
    end
  end
endmodule
