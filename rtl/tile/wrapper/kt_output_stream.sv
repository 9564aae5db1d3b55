// Takes a job's outputs from the engine, each to a slot, to rows or to the DATA_OUT register.
module kt_output_stream
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_key_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic run_i,
    input  job_t job_i,
    output logic finished_o, // Every output has come in full.

    input  logic   beat_valid_i,
    input  block_t beat_i,
    output logic   beat_ready_o,

    output slot_write_t slot_write_o,
    input  logic        slot_granted_i,

    output logic          row_valid_o,
    output block_t        row_o,
    output logic   [15:0] strobe_o,
    input  logic          row_ready_i,

    output logic        word_valid_o,
    output logic [31:0] word_o,        // Zero unless valid.
    input  logic        word_ready_i
);
  logic [Outputs-1:0] present;
  logic [1:0] next, unused_index;
  logic [28:0] bytes_left;
  logic [7:0] left;
  logic load, valid, taken, unused_last;

  logic in_slot_q, in_words_q, by_rows, scatter_ready;
  logic [3:0] offset_q, row_q;
  logic [1:0] word_q;
  block_t data;

  for (genvar i = 0; i < Outputs; i++) begin : g_present
    assign present[i] = job_i.out[i].bytes != 0;
  end

  kt_operand_walker #(
      .Count(Outputs)
  ) walker (
      .clk_i,
      .rst_ni,
      .run_i,
      .present_i(present),
      .next_o(next),
      .next_bytes_i(29'(job_i.out[next].bytes)),
      .load_o(load),
      .valid_o(valid),
      .index_o(unused_index),
      .left_o(bytes_left),
      .rows_i(5'd1),
      .last_o(unused_last),
      .step_i(taken),
      .finished_o
  );

  assign left = saturate(bytes_left);
  assign data = keep_bytes(beat_i, left);
  assign by_rows = valid && !in_slot_q && !in_words_q;
  assign taken = valid && beat_valid_i && beat_ready_o;

  always_comb begin
    if (!valid) beat_ready_o = finished_o;  // A beat that no output has room for goes nowhere.
    else if (in_slot_q) beat_ready_o = slot_granted_i;
    else if (by_rows) beat_ready_o = scatter_ready;
    else beat_ready_o = word_ready_i && ends_beat(word_q, left);
  end

  assign slot_write_o = '{
          valid: run_i && valid && in_slot_q && beat_valid_i,
          at: '{slot: job_i.slots.sink, row: row_q},
          data: data
      };

  kt_dma_scatter scatter (
      .clk_i,
      .rst_ni,
      .run_i(by_rows),
      .offset_i(offset_q),
      .left_i(left),
      .beat_valid_i,
      .beat_i(data),
      .beat_ready_o(scatter_ready),
      .row_valid_o,
      .row_o,
      .strobe_o,
      .row_ready_i
  );

  assign word_valid_o = run_i && valid && in_words_q && beat_valid_i;
  assign word_o = word_valid_o ? data[32*word_q+:32] : '0;

  always_ff @(posedge clk_i) begin
    if (load) begin
      in_slot_q <= job_i.out[next].place != PlaceMemory;
      in_words_q <= job_i.out[next].place == PlaceMemory && job_i.path == PathRegisters;
      offset_q <= job_i.path == PathDma ? job_i.out[next].address[3:0] : '0;
      {row_q, word_q} <= '0;
    end else if (taken) begin
      {row_q, word_q} <= {row_q + 1'b1, 2'd0};
    end else if (word_valid_o && word_ready_i) begin
      word_q <= word_q + 1'b1;
    end
  end
endmodule
