// Gives any engine its registers, its access checks, its clock and its data paths.
module kt_engine_wrapper
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_key_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,

    output read_req_t  read_req_o,
    input  read_rsp_t  read_rsp_i,
    output write_req_t write_req_o,
    input  write_rsp_t write_rsp_i,

    output claim_req_t  claim_req_o,
    input  claim_rsp_t  claim_rsp_i,
    output slot_read_t  slot_read_o,
    input  logic        slot_read_granted_i,
    input  block_t      slot_data_i,
    output slot_write_t slot_write_o,
    input  logic        slot_write_granted_i,

    output logic         engine_clk_o,
    output to_engine_t   engine_o,
    output command_t     engine_command_o,
    output beat_t        engine_in_o,
    input  from_engine_t engine_i,
    input  block_t       engine_out_i
);
  job_t job;
  command_t command;
  facts_t facts;
  error_e error, engine_error;
  logic clk, start, abort, busy, granted, run, run_dma, ended;
  logic engine_idle, engine_finished, outputs_finished;
  logic reading, writing, read_failed, write_failed;

  logic word_in, word_in_ready, word_out, word_out_valid;
  logic [31:0] word;
  logic read_valid, read_ready, write_valid, write_ready, in_valid, in_ready, out_valid, out_ready;
  block_t read_row, write_row, out;
  logic [15:0] write_strobe;
  beat_t in;

  assign needs_clock_o = req_i.valid || busy || !engine_idle;
  assign run_dma = run && job.path == PathDma;

  kt_clock_gate gate (
      .clk_i,
      .enable_i(needs_clock_o),
      .clk_o(clk)
  );

  kt_job_port port (
      .clk_i(clk),
      .rst_ni,
      .req_i,
      .rsp_o,
      .irq_o,
      .job_o(job),
      .start_o(start),
      .abort_o(abort),
      .busy_i(busy),
      .granted_i(granted),
      .verdict_i(claim_rsp_i.verdict),
      .moved_i(in_valid && in_ready || out_valid && out_ready),
      .ended_i(ended),
      .error_i(error),
      .word_in_o(word_in),
      .in_ready_i(word_in_ready),
      .out_valid_i(word_out_valid),
      .word_out_i(word),
      .word_out_o(word_out)
  );

  kt_job_control control (
      .clk_i(clk),
      .rst_ni,
      .job_i(job),
      .start_i(start),
      .abort_i(abort),
      .busy_o(busy),
      .granted_o(granted),
      .facts_o(facts),
      .run_o(run),
      .ended_o(ended),
      .error_o(error),
      .claim_req_o,
      .claim_rsp_i,
      .engine_idle_i(engine_idle),
      .engine_finished_i(engine_finished),
      .engine_error_i(engine_error),
      .outputs_finished_i(outputs_finished),
      .reading_i(reading),
      .writing_i(writing),
      .bus_failed_i(read_failed || write_failed),
      .stray_word_i(word_in && !word_in_ready || word_out && !word_out_valid)
  );

  kt_dma_reader reader (
      .clk_i(clk),
      .rst_ni,
      .run_i(run_dma),
      .privileged_i(job.owner != OwnerUser),
      .operands_i(job.in),
      .busy_o(reading),
      .failed_o(read_failed),
      .req_o(read_req_o),
      .rsp_i(read_rsp_i),
      .row_valid_o(read_valid),
      .row_o(read_row),
      .row_ready_i(read_ready)
  );

  kt_input_stream inputs (
      .clk_i(clk),
      .rst_ni,
      .run_i(run),
      .job_i(job),
      .slot_read_o,
      .slot_granted_i(slot_read_granted_i),
      .slot_data_i,
      .row_valid_i(read_valid),
      .row_i(read_row),
      .row_ready_o(read_ready),
      .word_valid_i(word_in),
      .word_i(req_i.data),
      .word_ready_o(word_in_ready),
      .beat_valid_o(in_valid),
      .beat_o(in),
      .beat_ready_i(in_ready)
  );

  always_comb begin
    command.facts = facts;
    command.purpose = job.purpose;
    command.options = job.options;
    for (int i = 0; i < Inputs; i++) command.in_bytes[i] = job.in[i].bytes;
    for (int i = 0; i < Outputs; i++) command.out_bytes[i] = job.out[i].bytes;
  end

  kt_engine_link link (
      .clk_i,
      .rst_ni,
      .run_i(run),
      .command_i(command),
      .idle_o(engine_idle),
      .finished_o(engine_finished),
      .error_o(engine_error),
      .in_valid_i(in_valid),
      .in_i(in),
      .in_ready_o(in_ready),
      .out_valid_o(out_valid),
      .out_o(out),
      .out_ready_i(out_ready),
      .engine_clk_o,
      .engine_o,
      .engine_command_o,
      .engine_in_o,
      .engine_i,
      .engine_out_i
  );

  kt_output_stream outputs (
      .clk_i(clk),
      .rst_ni,
      .run_i(run),
      .job_i(job),
      .finished_o(outputs_finished),
      .beat_valid_i(out_valid),
      .beat_i(out),
      .beat_ready_o(out_ready),
      .slot_write_o,
      .slot_granted_i(slot_write_granted_i),
      .row_valid_o(write_valid),
      .row_o(write_row),
      .strobe_o(write_strobe),
      .row_ready_i(write_ready),
      .word_valid_o(word_out_valid),
      .word_o(word),
      .word_ready_i(word_out)
  );

  kt_dma_writer writer (
      .clk_i(clk),
      .rst_ni,
      .run_i(run_dma),
      .privileged_i(job.owner != OwnerUser),
      .operands_i(job.out),
      .busy_o(writing),
      .failed_o(write_failed),
      .req_o(write_req_o),
      .rsp_i(write_rsp_i),
      .row_valid_i(write_valid),
      .row_i(write_row),
      .strobe_i(write_strobe),
      .row_ready_o(write_ready)
  );
endmodule
