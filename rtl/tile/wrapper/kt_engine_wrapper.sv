// Gives any engine its registers, its access checks, its clock and its data paths.
module kt_engine_wrapper
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_key_pkg::*;
  import kt_settings_pkg::*;
#(
    parameter bit FullRate = 1'b1,
    parameter bit Async    = 1'b0,
    parameter bit Dma      = 1'b1,
    parameter bit DataPort = 1'b0
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,
    output logic                 word_in_ready_o,
    output logic                 word_out_valid_o,

    input  logic                   enabled_i,
    input  window_t  [Windows-1:0] windows_i,
    input  clock_t                 clock_i,
    input  logic     [        4:0] random_i,
    input  panic_t                 panic_i,
    output logic                   engine_idle_o,
    output refusal_t               refusal_o,

    output read_req_t  dma_read_req_o,
    input  read_rsp_t  dma_read_rsp_i,
    output write_req_t dma_write_req_o,
    input  write_rsp_t dma_write_rsp_i,

    input  read_req_t  port_read_req_i,
    output read_rsp_t  port_read_rsp_o,
    input  write_req_t port_write_req_i,
    output write_rsp_t port_write_rsp_o,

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
  error_e error, bulk_error;
  logic [31:0] binding;
  logic clk, start, abort, busy, open, granted, run, ended, port_busy;
  logic inputs_finished, outputs_finished, reading, writing;

  logic word_in, word_out, stray_word;
  logic [31:0] word;
  logic in_row_valid, in_row_ready, out_row_valid, out_row_ready, in_valid, out_ready;
  block_t in_row, out_row;
  logic [15:0] out_strobe;
  beat_t in;

  link_req_t bus_req, link_req;
  link_rsp_t bus_rsp, link_rsp;
  logic link_clk, tick;

  assign engine_idle_o = bus_rsp.idle;
  assign needs_clock_o = req_i.valid || busy || !bus_rsp.idle || port_busy || panic_i.flushing;
  assign stray_word = word_in && !word_in_ready_o || word_out && !word_out_valid_o;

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
      .took_i(in_valid && bus_rsp.in_ready),
      .gave_i(bus_rsp.out_valid && (out_ready || out_row_valid && out_row_ready || word_out)),
      .ended_i(ended),
      .error_i(error),
      .word_in_o(word_in),
      .in_ready_i(word_in_ready_o),
      .out_valid_i(word_out_valid_o),
      .word_out_i(word),
      .word_out_o(word_out)
  );

  kt_job_control control (
      .clk_i(clk),
      .rst_ni,
      .job_i(job),
      .start_i(start),
      .abort_i(abort),
      .hindrance_i(panic_i.closed ? ErrorPanic : enabled_i ? ErrorNone : ErrorDisabled),
      .strike_i(panic_i.strike),
      .busy_o(busy),
      .open_o(open),
      .granted_o(granted),
      .facts_o(facts),
      .binding_o(binding),
      .run_o(run),
      .ended_o(ended),
      .error_o(error),
      .claim_req_o,
      .claim_rsp_i,
      .engine_idle_i(engine_idle_o),
      .engine_finished_i(bus_rsp.finished),
      .engine_error_i(bus_rsp.error),
      .outputs_finished_i(outputs_finished),
      .reading_i(reading),
      .writing_i(writing),
      .data_error_i(stray_word ? ErrorSequence : bulk_error)
  );

  kt_bulk_paths #(
      .Dma(Dma),
      .DataPort(DataPort)
  ) bulk (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(port_busy),
      .job_i(job),
      .open_i(open),
      .run_i(run),
      .wipe_i(panic_i.flushing),
      .windows_i,
      .reading_o(reading),
      .writing_o(writing),
      .error_o(bulk_error),
      .refusal_o,
      .inputs_finished_i(inputs_finished),
      .in_left_i(in.left),
      .in_valid_o(in_row_valid),
      .in_o(in_row),
      .in_ready_i(in_row_ready),
      .outputs_finished_i(outputs_finished),
      .out_valid_i(out_row_valid),
      .out_i(out_row),
      .out_strobe_i(out_strobe),
      .out_ready_o(out_row_ready),
      .*
  );

  kt_input_stream inputs (
      .clk_i(clk),
      .rst_ni,
      .run_i(run),
      .job_i(job),
      .binding_i(binding),
      .finished_o(inputs_finished),
      .slot_read_o,
      .slot_granted_i(slot_read_granted_i),
      .slot_data_i,
      .row_valid_i(in_row_valid),
      .row_i(in_row),
      .row_ready_o(in_row_ready),
      .word_valid_i(word_in),
      .word_i(req_i.data),
      .word_ready_o(word_in_ready_o),
      .beat_valid_o(in_valid),
      .beat_o(in),
      .beat_ready_i(bus_rsp.in_ready)
  );

  kt_output_stream outputs (
      .clk_i(clk),
      .rst_ni,
      .run_i(run),
      .job_i(job),
      .finished_o(outputs_finished),
      .beat_valid_i(bus_rsp.out_valid),
      .beat_i(bus_rsp.out),
      .beat_ready_o(out_ready),
      .slot_write_o,
      .slot_granted_i(slot_write_granted_i),
      .row_valid_o(out_row_valid),
      .row_o(out_row),
      .strobe_o(out_strobe),
      .row_ready_i(out_row_ready),
      .word_valid_o(word_out_valid_o),
      .word_o(word),
      .word_ready_i(word_out)
  );

  always_comb begin
    command.facts = facts;
    command.purpose = engine_purpose(job.purpose);
    command.options = job.options;
    for (int i = 0; i < Inputs; i++) command.in_bytes[i] = job.in[i].bytes;
    for (int i = 0; i < Outputs; i++) command.out_bytes[i] = job.out[i].bytes;
  end

  assign bus_req = '{
          run: run,
          wipe: panic_i.flushing,
          in_valid: in_valid,
          in: in,
          out_ready: out_ready
      };

  kt_clock_manager #(
      .Async(Async)
  ) clock (
      .clk_i,
      .gated_clk_i(clk),
      .rst_ni,
      .settings_i(clock_i),
      .random_i,
      .bus_req_i(bus_req),
      .bus_rsp_o(bus_rsp),
      .link_clk_o(link_clk),
      .tick_o(tick),
      .link_req_o(link_req),
      .link_rsp_i(link_rsp)
  );

  kt_engine_link #(
      .FullRate(FullRate)
  ) link (
      .clk_i(link_clk),
      .rst_ni,
      .tick_i(tick),
      .command_i(command),
      .req_i(link_req),
      .rsp_o(link_rsp),
      .*
  );
endmodule
