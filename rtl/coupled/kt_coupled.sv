// The CryptoChip's commands and Zkr's `seed`, as a coprocessor that the tile's engines serve.
// It also fetches XCrypto's random words.
module kt_coupled
  import kt_codes_pkg::*;
  import kt_coprocessor_pkg::*;
  import kt_coupled_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  offer_t  offer_i,
    output step_t   step_o,
    input  answer_t answer_i,

    input  kt_xcrypto_pkg::random_req_t sample_req_i,
    output kt_xcrypto_pkg::random_rsp_t sample_rsp_o,

    output logic tidying_o,  // The tile is still busy with a command that has gone.
    output kt_reg_pkg::reg_req_t req_o,
    input kt_reg_pkg::reg_rsp_t rsp_i,
    input kt_reg_pkg::view_t view_i,
    input logic [1:0] rng_open_i
);
  // The OPST field of `seed` (Zkr, 4.1).
  localparam logic [1:0] Wait = 2'b01, Es16 = 2'b10, Dead = 2'b11;

  order_t offered, order;
  access_t access;
  error_e error;
  logic clk, for_tile, replies, start, busy, live, ended, stored, last_store, finished, was_busy_q;
  logic in_valid, in_ended, in_ready, out_valid, out_ready, random_ready, stirring_q;
  logic [31:0] in, random, entropy_q;

  kt_coupled_decoder decoder (
      .offer_i,
      .samples_i(sample_req_i.valid),
      .stirs_i(sample_req_i.stirs),
      .order_o(offered)
  );

  assign for_tile = !(offered.action inside {ActionNone, ActionRandom});
  assign replies = for_tile && offered.action != ActionSample;
  assign start = for_tile && !busy;

  // An engine reports any error before its last word, so that word ends the instruction.
  assign finished = live && (ended && stored || last_store);
  assign tidying_o = busy && !live;

  // The edge after a command overwrites its data.
  kt_clock_gate gate (
      .clk_i,
      .enable_i(for_tile || busy || was_busy_q),
      .clk_o(clk)
  );

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) was_busy_q <= 1'b1;
    else was_busy_q <= busy;
  end

  kt_coupled_sequencer sequencer (
      .clk_i(clk),
      .rst_ni,
      .start_i(start),
      .order_i(offered),
      .order_o(order),
      .cancel_i(answer_i.cancel),
      .busy_o(busy),
      .live_o(live),
      .ended_o(ended),
      .error_o(error),
      .leave_i(for_tile && finished),
      .req_o,
      .rsp_i,
      .view_i,
      .in_valid_i(in_valid || stirring_q),
      .in_ended_i(in_ended),
      .in_i(stirring_q ? entropy_q : in),
      .in_ready_o(in_ready),
      .out_valid_o(out_valid),
      .out_ready_i(out_ready)
  );

  kt_coupled_mover mover (
      .clk_i(clk),
      .rst_ni,
      .start_i(start),
      .indirect_i(offered.indirect),
      .input_i(offer_i.rs1),
      .output_i(offer_i.rs2),
      .run_i(live),
      .in_words_i(on_rng(order) ? '0 : words(order.in_bytes)),
      .out_words_i(words(order.out_bytes)),
      .stepping_i(for_tile),
      .access_o(access),
      .last_store_o(last_store),
      .answer_i,
      .in_valid_o(in_valid),
      .in_ended_o(in_ended),
      .in_o(in),
      .in_ready_i(in_ready),
      .out_valid_i(out_valid && !on_rng(order)),
      .out_i(rsp_i.data),
      .out_ready_o(out_ready),
      .stored_o(stored)
  );

  // The RNG's word, and before that any word that XCrypto has for it.
  always_ff @(posedge clk) begin
    if (!busy) {stirring_q, entropy_q} <= {sample_req_i.stirs, sample_req_i.word};
    else if (in_ready) stirring_q <= 1'b0;
    else if (out_valid && on_rng(order)) entropy_q <= rsp_i.data;
  end

  assign sample_rsp_o.done = live && ended && order.action == ActionSample;
  assign sample_rsp_o.good = error == ErrorNone;
  assign sample_rsp_o.word = entropy_q;

  kt_coupled_random generator (
      .clk_i,
      .rst_ni,
      .ready_o(random_ready),
      .take_i(offered.action == ActionRandom),
      .word_o(random)
  );

  function automatic logic [31:0] seed();
    if (error == ErrorNone) return {Es16, 14'b0, entropy_q[15:0]};
    return {error inside {ErrorBusy, ErrorAborted} ? Wait : Dead, 30'b0};
  endfunction

  // A command that has no rd to report an error in traps instead.
  always_comb begin
    step_o = '0;
    if (offered.action == ActionRandom) begin
      step_o.accepted = rng_open_i[offer_i.machine];
      {step_o.done, step_o.writes_rd, step_o.result} = {random_ready, random_ready, random};
    end else if (replies && finished) begin
      step_o.writes_rd = order.action == ActionSeed || offer_i.instruction.funct3[2];
      step_o.accepted = step_o.writes_rd || error == ErrorNone;
      step_o.done = 1'b1;
      step_o.result = order.action == ActionSeed ? seed() : 32'(error);
      if (last_store) step_o.access = access;
    end else if (replies) begin
      step_o.accepted = 1'b1;
      if (live) step_o.access = access;
    end
  end

  logic unused;
  assign unused = ^order;
endmodule
