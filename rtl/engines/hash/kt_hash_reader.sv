// Reads a string out of a state lane by lane, and has a sponge permute when its block is used up.
module kt_hash_reader
  import kt_engine_pkg::*;
  import kt_keccak_pkg::lane_t;
(
    input logic          clk_i,
    input logic          clear_i,
    input length_t       bytes_i,
    input logic          squeezes_i,    // The string is SHAKE's output.
    input logic          continues_i,   // A later job reads more of it.
    input logic    [4:0] block_lanes_i,

    output logic  [4:0] index_o,
    input  lane_t       lane_i,
    input  logic        take_i,
    output lane_t       lane_o,     // Zero past the string's end.
    output logic        last_o,
    output logic        squeeze_o,
    output logic        ragged_o    // A string that continues has ended inside a block.
);
  logic [24:0] lanes_q;
  logic in_tail, block_ends;

  assign in_tail = lanes_q == bytes_i[27:3];
  assign last_o = in_tail || {lanes_q + 1'b1, 3'b0} == bytes_i;
  assign lane_o = in_tail ? lane_i & ~({64{1'b1}} << {bytes_i[2:0], 3'b0}) : lane_i;

  assign block_ends = squeezes_i && index_o == block_lanes_i - 1'b1;
  assign squeeze_o = take_i && block_ends && (!last_o || continues_i);
  assign ragged_o = take_i && last_o && squeezes_i && continues_i && (in_tail || !block_ends);

  always_ff @(posedge clk_i) begin
    if (clear_i || take_i && last_o) begin
      {lanes_q, index_o} <= '0;
    end else if (take_i) begin
      lanes_q <= lanes_q + 1'b1;
      index_o <= block_ends ? '0 : index_o + 1'b1;
    end
  end
endmodule
