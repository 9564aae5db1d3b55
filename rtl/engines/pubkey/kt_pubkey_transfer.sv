// Moves a number a byte at a time: from the input or a digest into a row, or from a row to the
// output or into a message. Or moves the input straight into messages, a word at a time.
module kt_pubkey_transfer
  import kt_engine_pkg::*;
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic flush_i,

    input  logic      execute_i,
    input  op_e       op_i,       // With mode_i, steady while busy_o is high.
    input  mode_t     mode_i,
    input  position_t count_i,
    output logic      busy_o,

    output logic      moving_o,
    output position_t position_o,
    input  byte_t     row_byte_i,
    output logic      write_o,
    output byte_t     byte_o,

    output logic         lane_o,
    output logic         absorb_o,
    output logic  [63:0] word_o,
    input  logic         hash_ready_i,  // For what it absorbs, or with a byte of the digest.
    input  byte_t        digest_i,

    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  beat_t  in_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o
);
  position_t left_q;
  logic [3:0] in_at_q, out_at_q;
  logic starts, step, reads, writes, passes, ends_input, ends_output;
  logic [3:0] unused_header;

  assign unused_header = {in_i.operand, in_i.last};  // The microcode knows what comes when.
  assign starts = execute_i && op_i inside {OpRead, OpWrite, OpAbsorb, OpStream, OpSqueeze};
  assign moving_o = left_q != 0;
  assign busy_o = starts || moving_o || out_valid_o;

  always_comb begin
    case (op_i)
      OpRead: step = moving_o && in_valid_i;
      OpWrite: step = moving_o && !out_valid_o;
      default: step = moving_o && hash_ready_i;
    endcase
  end

  assign reads = step && op_i == OpRead;
  assign writes = step && op_i == OpWrite;
  assign ends_output = out_at_q == 15 || mode_i.last && left_q == 1;

  // A word for both messages takes two steps, and leaves the input with the second.
  assign lane_o = mode_i.both_lanes ? left_q[0] : mode_i.second_lane;
  assign passes = step && op_i == OpStream && (lane_o || !mode_i.both_lanes);
  assign absorb_o = moving_o && (op_i == OpAbsorb || op_i == OpStream && in_valid_i);
  assign word_o = in_i.data[64*in_at_q[3]+:64];

  assign ends_input = in_at_q == 15 || in_i.left == 8'(in_at_q) + 1;
  assign in_ready_o = reads && ends_input || passes && in_at_q[3];
  assign write_o = step && op_i inside {OpRead, OpSqueeze};
  assign byte_o = op_i == OpRead ? word_o[8*in_at_q[2:0]+:8] : digest_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {left_q, in_at_q, out_at_q, out_valid_o} <= '0;
    end else if (flush_i) begin
      {left_q, in_at_q, out_at_q, out_valid_o} <= '0;
    end else begin
      left_q <= starts ? count_i : left_q - position_t'(step);
      if (reads) in_at_q <= in_ready_o ? '0 : in_at_q + 1'b1;
      if (passes) in_at_q[3] <= !in_at_q[3];
      if (writes) out_at_q <= ends_output ? '0 : out_at_q + 1'b1;
      out_valid_o <= writes ? ends_output : out_valid_o && !out_ready_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (starts) position_o <= mode_i.little_endian ? '0 : count_i - 1'b1;
    else if (step) position_o <= mode_i.little_endian ? position_o + 1'b1 : position_o - 1'b1;
    for (int i = 0; i < 16; i++) begin
      if (flush_i) out_o[8*i+:8] <= '0;
      else if (writes && out_at_q == 4'(i)) out_o[8*i+:8] <= row_byte_i;
    end
  end
endmodule
