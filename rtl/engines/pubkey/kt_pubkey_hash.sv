// SHA-512 for Ed25519, on two messages side by side. It does not pad.
//
// The blocks and the chaining values are in a RAM. Unless the schedule has registers of its own, one
// adder expands it in place there, which takes five cycles a round.
module kt_pubkey_hash
  import kt_sha2_pkg::*;
  import kt_pubkey_pkg::byte_t;
#(
    parameter bit Fast = 1'b1  // One cycle a round.
) (
    input logic       clk_i,
    input logic       flush_i,     // Overwrites the registers, and this row of the RAM.
    input logic [5:0] flush_row_i,

    input  logic  lane_i,
    input  logic  begin_i,    // One cycle, after one in which idle_o was high.
    output logic  idle_o,     // Low from that cycle on, and while a block is hashed.
    input  logic  absorb_i,   // byte_i is the message's next,
    input  byte_t byte_i,
    input  logic  whole_i,    // or word_i has the next eight, after a whole number of words.
    input  word_t word_i,
    input  logic  squeeze_i,  // After a whole number of blocks: asks for the digest's next byte.
    output byte_t byte_o,
    output logic  ready_o     // The byte or the word moves in this cycle.
);
  typedef enum logic [2:0] {
    Idle,
    Beginning,
    Loading,
    Hashing,
    Adding
  } stage_e;

  // The terms of W[t] (FIPS 180-4, 6.4.2), and then K[t].
  typedef enum logic [2:0] {
    Back16,
    Back15,
    Back7,
    Back2,
    Constant
  } term_e;

  typedef struct packed {
    stage_e stage;
    logic lane;
    logic [6:0] t;
    term_e term;
  } place_t;

  place_t at_q, at_d;
  logic [1:0][6:0] counts_q;  // Each lane's bytes, modulo a block.
  logic [6:0] count, last_byte;
  logic fetched_q;

  assign count = counts_q[lane_i];
  assign last_byte = count | 7'({3{whole_i}});
  assign idle_o = at_q.stage == Idle && !begin_i;
  assign ready_o = idle_o && (absorb_i || fetched_q);

  always_comb begin
    at_d = '{at_q.stage, at_q.lane, at_q.t + 1'b1, Back16};
    case (at_q.stage)
      Idle: begin
        at_d = '{Idle, lane_i, '0, Back16};
        if (begin_i) at_d.stage = Beginning;
        if (absorb_i && last_byte == '1) at_d.stage = Loading;
      end
      Hashing: begin
        if (at_q.t == 7'(WideRounds)) {at_d.stage, at_d.t} = {Adding, 7'd0};
        else if (!Fast && at_q.term != Constant) {at_d.t, at_d.term} = {at_q.t, at_q.term + 1'b1};
      end
      default:
      if (at_q.t == 7) {at_d.stage, at_d.t} = {at_q.stage == Loading ? Hashing : Idle, 7'd0};
    endcase
  end

  always_ff @(posedge clk_i) begin
    at_q <= flush_i ? '0 : at_d;
    fetched_q <= idle_o && squeeze_i && !fetched_q;
    if (begin_i) counts_q[lane_i] <= '0;
    else if (ready_o) counts_q[lane_i] <= last_byte + 1'b1;
  end

  // A lane has the 16 words of a block, and then the 8 of a chaining value.
  logic [4:0] read_row, write_row;
  logic write;
  logic [7:0] strobe;
  word_t stored, written, scheduled, sum;
  state_t state_q, state_d;

  always_comb begin
    case (at_d.term)
      Back15: read_row = {1'b0, at_d.t[3:0] - 4'd15};
      Back7: read_row = {1'b0, at_d.t[3:0] - 4'd7};
      Back2: read_row = {1'b0, at_d.t[3:0] - 4'd2};
      default: read_row = {at_d.stage != Hashing, at_d.t[3:0]};
    endcase
    if (at_d.stage == Idle) read_row = {2'b10, count[5:3]};
  end

  always_comb begin
    {write, write_row, strobe, written} = {1'b1, at_q.stage != Hashing, at_q.t[3:0], 8'hff, sum};
    case (at_q.stage)
      Idle: begin
        {write, write_row, written} = {absorb_i, 1'b0, count[6:3], swap_bytes(word_i)};
        if (!whole_i) {strobe, written} = {8'h80 >> count[2:0], {8{byte_i}}};
      end
      Beginning: written = Initial512[64*at_q.t[2:0]+:64];
      Loading: write = 1'b0;
      Hashing: {write, written} = {at_q.term == Constant, scheduled};
      default: ;
    endcase
    if (flush_i) {write, strobe, written} = {1'b1, 8'hff, word_t'(0)};
  end

  kt_ram #(
      .Bytes(8),
      .Rows(64)
  ) u_ram (
      .clk_i,
      .read_i(!idle_o || absorb_i || squeeze_i || flush_i),
      .read_row_i(flush_i ? '0 : {at_d.lane, read_row}),
      .read_data_o(stored),
      .write_i(write),
      .write_row_i(flush_i ? flush_row_i : {at_d.lane, write_row}),
      .write_strobe_i(strobe),
      .write_data_i(written)
  );

  assign byte_o = stored[{~count[2:0], 3'b0}+:8];

  if (Fast) begin : g_window
    logic hashing, clk;
    logic [4:0] unused_progress;

    assign hashing = at_q.stage == Hashing;
    assign sum = stored + state_q.a;

    kt_clock_gate u_gate (
        .clk_i,
        .enable_i(hashing || flush_i),
        .clk_o(clk)
    );

    kt_sha2_schedule #(
        .Rounds(1)
    ) u_schedule (
        .clk_i(clk),
        .clear_i(flush_i),
        .wide_i(1'b1),
        .valid_i(hashing && at_q.t < 16),
        .ready_o(unused_progress[0]),
        .lanes_i(swap_bytes(stored)),
        .valid_o(unused_progress[1]),
        .first_o(unused_progress[2]),
        .last_o(unused_progress[3]),
        .scheduled_o(scheduled),
        .idle_o(unused_progress[4])
    );
  end else begin : g_in_place
    always_comb begin
      word_t term;
      case (at_q.term)
        Back15: term = sigma0(stored, 1'b1);
        Back2: term = sigma1(stored, 1'b1);
        Constant: term = RoundConstants[at_q.t];
        default: term = stored;
      endcase
      sum = term + (at_q.stage == Adding ? state_q.a : scheduled);
    end

    always_ff @(posedge clk_i) begin
      if (flush_i || at_q.stage == Hashing && at_q.term == Back16) scheduled <= stored;
      else if (at_q.stage == Hashing && (at_q.term == Constant || at_q.t >= 16)) scheduled <= sum;
    end
  end

  kt_sha2_round u_round (
      .wide_i(1'b1),
      .state_i(state_q),
      .scheduled_i(scheduled),
      .state_o(state_d)
  );

  // A round runs while the next one's first term arrives.
  always_ff @(posedge clk_i) begin
    if (at_q.stage inside {Loading, Adding} || flush_i) state_q <= {stored, state_q[511:64]};
    else if (at_q.stage == Hashing && at_q.term == Back16 && at_q.t != 0) state_q <= state_d;
  end
endmodule
