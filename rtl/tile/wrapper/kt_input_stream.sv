// Brings a job's inputs to the engine, each from a slot, from rows or from the DATA_IN register.
module kt_input_stream
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_key_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        run_i,
    input  job_t        job_i,
    input  logic [31:0] binding_i,
    output logic        finished_o, // Every input has gone to the engine.

    output slot_read_t slot_read_o,
    input  logic       slot_granted_i,
    input  block_t     slot_data_i,

    input  logic   row_valid_i,
    input  block_t row_i,
    output logic   row_ready_o,

    input  logic        word_valid_i,
    input  logic [31:0] word_i,
    output logic        word_ready_o,  // Stays high until the last word of the beat.

    output logic  beat_valid_o,
    output beat_t beat_o,
    input  logic  beat_ready_i
);
  logic [Inputs-1:0] present;
  logic [2:0] next;
  logic [28:0] left;
  logic load, valid, taken, next_in_slot;

  logic
      in_slot_q,
      in_words_q,
      ahead_q,
      binds_q,
      fetched_q,
      by_rows,
      by_words,
      gathered_valid,
      packed_q;
  slot_row_t at_q;
  logic [3:0] offset_q;
  logic [1:0] word_q;
  block_t gathered, words_q, data;

  for (genvar i = 0; i < Inputs; i++) begin : g_present
    assign present[i] = job_i.in[i].bytes != 0;
  end

  kt_operand_walker #(
      .Count(Inputs)
  ) walker (
      .clk_i,
      .rst_ni,
      .run_i,
      .present_i(present),
      .next_o(next),
      .next_bytes_i(29'(job_i.in[next].bytes)),
      .load_o(load),
      .valid_o(valid),
      .index_o(beat_o.operand),
      .left_o(left),
      .rows_i(5'd1),
      .last_o(beat_o.last),
      .step_i(taken),
      .finished_o
  );

  assign next_in_slot = job_i.in[next].place != PlaceMemory;

  always_ff @(posedge clk_i) begin
    if (load) begin
      in_slot_q <= next_in_slot;
      in_words_q <= !next_in_slot && job_i.path == PathRegisters;
      offset_q <= job_i.path == PathDma ? job_i.in[next].address[3:0] : '0;
      binds_q <= (bound_input(job_i.purpose) & input_at(32'(next))) != 0;
    end else if (taken) begin
      binds_q <= 1'b0;
    end
    at_q <= slot_read_o.at;
  end

  assign by_rows = valid && !in_slot_q && !in_words_q;
  assign by_words = valid && in_words_q;
  assign taken = beat_valid_o && beat_ready_i;

  assign beat_valid_o = fetched_q || by_rows && gathered_valid || by_words && packed_q;
  assign beat_o.left = saturate(left);
  assign data = fetched_q ? slot_data_i : by_rows ? gathered : words_q;
  assign beat_o.data = keep_bytes({data[127:32], binds_q ? binding_i : data[31:0]}, beat_o.left);

  // A row that the engine cannot take when it arrives is read again.
  always_comb begin
    slot_read_o.valid = run_i && valid && in_slot_q && !(taken && beat_o.last);
    slot_read_o.at = '{slot: at_q.slot, row: at_q.row + 4'(taken)};
    if (load) begin
      slot_read_o = '{valid: next_in_slot, at: '{slot: job_i.slots.source, row: '0}};
      if (job_i.in[next].place == PlaceToken) slot_read_o.at.slot = job_i.slots.token;
      if (next == 3'(InKey)) slot_read_o.at.slot = job_i.slots.key;
    end
  end

  kt_dma_gather gather (
      .clk_i,
      .rst_ni,
      .run_i(by_rows),
      .offset_i(offset_q),
      .left_i(beat_o.left),
      .row_valid_i,
      .row_i,
      .row_ready_o,
      .beat_valid_o(gathered_valid),
      .beat_o(gathered),
      .beat_ready_i
  );

  // The first beat from DATA_IN may come while a key is still being read, if it is whole.
  logic first_is_whole, may_run_ahead;

  always_comb begin
    first_is_whole = 1'b0;
    for (int i = Inputs - 1; i >= 0; i--) begin
      if (in_memory(job_i.in[i])) first_is_whole = job_i.in[i].bytes >= 16;
    end
  end

  assign may_run_ahead = job_i.path == PathRegisters && first_is_whole;
  assign word_ready_o = (by_words || ahead_q) && !packed_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {fetched_q, ahead_q, packed_q, word_q} <= '0;
    end else begin
      fetched_q <= slot_read_o.valid && slot_granted_i;
      if (load && !valid) ahead_q <= may_run_ahead;
      if (!run_i || load && !next_in_slot) ahead_q <= 1'b0;
      if (!run_i || taken && by_words) {packed_q, word_q} <= '0;
      else if (word_valid_i && word_ready_o) begin
        packed_q <= ends_beat(word_q, by_words ? beat_o.left : 8'd16);
        word_q <= word_q + 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (!run_i) words_q[32*i+:32] <= '0;
      else if (word_valid_i && word_ready_o && word_q == 2'(i)) words_q[32*i+:32] <= word_i;
    end
  end
endmodule
