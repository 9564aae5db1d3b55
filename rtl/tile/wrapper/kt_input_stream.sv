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
  logic load, valid, taken;

  logic in_slot_q, binds_q, fetched_q, by_rows, by_words, gathered_valid, packed_q;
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

  always_ff @(posedge clk_i) begin
    if (load) begin
      in_slot_q <= job_i.in[next].place != PlaceMemory;
      offset_q <= job_i.path == PathDma ? job_i.in[next].address[3:0] : '0;
      binds_q <= (bound_input(job_i.purpose) & input_at(32'(next))) != 0;
      if (next == 3'(InKey)) at_q <= '{slot: job_i.slots.key, row: '0};
      else if (job_i.in[next].place == PlaceToken) at_q <= '{slot: job_i.slots.token, row: '0};
      else at_q <= '{slot: job_i.slots.source, row: '0};
    end else begin
      at_q <= slot_read_o.at;
      if (taken) binds_q <= 1'b0;
    end
  end

  assign by_rows = valid && !in_slot_q && job_i.path != PathRegisters;
  assign by_words = valid && !in_slot_q && job_i.path == PathRegisters;
  assign taken = beat_valid_o && beat_ready_i;

  assign beat_valid_o = fetched_q || by_rows && gathered_valid || packed_q;
  assign beat_o.left = saturate(left);
  assign data = fetched_q ? slot_data_i : by_rows ? gathered : words_q;
  assign beat_o.data = keep_bytes({data[127:32], binds_q ? binding_i : data[31:0]}, beat_o.left);

  // A row that the engine cannot take when it arrives is read again.
  assign slot_read_o = '{
          valid: run_i && valid && in_slot_q && !(taken && beat_o.last),
          at: '{slot: at_q.slot, row: at_q.row + 4'(taken)}
      };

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

  assign word_ready_o = by_words && !packed_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {fetched_q, packed_q, word_q} <= '0;
    end else begin
      fetched_q <= slot_read_o.valid && slot_granted_i;
      if (!run_i || taken) {packed_q, word_q} <= '0;
      else if (word_valid_i && word_ready_o) begin
        packed_q <= ends_beat(word_q, beat_o.left);
        word_q <= word_q + 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!run_i) words_q <= '0;
    else if (word_valid_i && word_ready_o) words_q[32*word_q+:32] <= word_i;
  end
endmodule
