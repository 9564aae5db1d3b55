// A job's two paths for whole rows: the tile's own DMA, and the port for someone else's.
module kt_bulk_paths
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_settings_pkg::*;
#(
    parameter bit Dma      = 1'b1,
    parameter bit DataPort = 1'b0
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_job_pkg::job_t               job_i,
    input  logic                           open_i,
    input  logic                           run_i,
    input  logic                           wipe_i,
    input  window_t          [Windows-1:0] windows_i,
    output logic                           reading_o,
    output logic                           writing_o,
    output error_e                         error_o,    // Ends the job.
    output refusal_t                       refusal_o,

    input  logic         inputs_finished_i,
    input  logic   [7:0] in_left_i,
    output logic         in_valid_o,
    output block_t       in_o,
    input  logic         in_ready_i,

    input  logic          outputs_finished_i,
    input  logic          out_valid_i,
    input  block_t        out_i,
    input  logic   [15:0] out_strobe_i,
    output logic          out_ready_o,

    output read_req_t  dma_read_req_o,
    input  read_rsp_t  dma_read_rsp_i,
    output write_req_t dma_write_req_o,
    input  write_rsp_t dma_write_rsp_i,

    input  read_req_t  port_read_req_i,
    output read_rsp_t  port_read_rsp_o,
    input  write_req_t port_write_req_i,
    output write_rsp_t port_write_rsp_o
);
  logic by_dma, by_port, read_failed, write_failed, read_refused, write_refused, short_beat;
  logic dma_valid, dma_ready, port_valid, port_ready;
  block_t dma_row, port_row;
  refusal_t port_refusal;

  assign by_dma = Dma && job_i.path == PathDma;
  assign by_port = DataPort && job_i.path == PathPort;
  assign in_valid_o = by_port ? port_valid : dma_valid;
  assign in_o = by_port ? port_row : dma_row;
  assign out_ready_o = by_port ? port_ready : dma_ready;

  always_comb begin
    error_o = ErrorNone;
    if (!by_dma && !by_port && job_i.path != PathRegisters) error_o = ErrorUnsupported;
    if (short_beat) error_o = ErrorSequence;
    if (read_failed || write_failed) error_o = ErrorBus;
    refusal_o = port_refusal;
    if (read_refused || write_refused) begin
      error_o = ErrorWindow;
      refusal_o = '{error: ErrorWindow, owner: job_i.owner, write: write_refused, address: '0};
    end
  end

  if (Dma) begin : g_dma
    kt_dma_reader reader (
        .clk_i,
        .rst_ni,
        .run_i(run_i && by_dma),
        .wipe_i,
        .owner_i(job_i.owner),
        .windows_i,
        .operands_i(job_i.in),
        .busy_o(reading_o),
        .failed_o(read_failed),
        .refused_o(read_refused),
        .req_o(dma_read_req_o),
        .rsp_i(dma_read_rsp_i),
        .row_valid_o(dma_valid),
        .row_o(dma_row),
        .row_ready_i(in_ready_i)
    );

    kt_dma_writer writer (
        .clk_i,
        .rst_ni,
        .run_i(run_i && by_dma),
        .wipe_i,
        .owner_i(job_i.owner),
        .windows_i,
        .operands_i(job_i.out),
        .busy_o(writing_o),
        .failed_o(write_failed),
        .refused_o(write_refused),
        .req_o(dma_write_req_o),
        .rsp_i(dma_write_rsp_i),
        .row_valid_i(out_valid_i),
        .row_i(out_i),
        .strobe_i(out_strobe_i),
        .row_ready_o(dma_ready)
    );
  end else begin : g_no_dma
    logic unused_dma;

    assign unused_dma = ^{
      clk_i, rst_ni, run_i, wipe_i, windows_i, in_ready_i, out_valid_i, out_i, out_strobe_i,
      dma_read_rsp_i, dma_write_rsp_i
    };
    assign {reading_o, read_failed, read_refused, dma_valid, dma_row} = '0;
    assign {writing_o, write_failed, write_refused, dma_ready} = '0;
    assign dma_read_req_o = '{r_ready: 1'b1, default: '0};
    assign dma_write_req_o = '{b_ready: 1'b1, default: '0};
  end

  if (DataPort) begin : g_port
    kt_data_port port (
        .clk_i,
        .rst_ni,
        .needs_clock_o,
        .read_req_i(port_read_req_i),
        .read_rsp_o(port_read_rsp_o),
        .write_req_i(port_write_req_i),
        .write_rsp_o(port_write_rsp_o),
        .owner_i(job_i.owner),
        .refusal_o(port_refusal),
        .wants_input_i(open_i && by_port && !(run_i && inputs_finished_i)),
        .needed_i(kt_job_pkg::strobe_for(in_left_i)),
        .in_valid_o(port_valid),
        .in_o(port_row),
        .in_ready_i,
        .short_beat_o(short_beat),
        .has_output_i(open_i && by_port && !(run_i && outputs_finished_i)),
        .out_valid_i,
        .out_i,
        .out_ready_o(port_ready)
    );
  end else begin : g_no_port
    logic unused_port;

    assign unused_port = ^{
      port_read_req_i, port_write_req_i, open_i, inputs_finished_i, outputs_finished_i, in_left_i
    };
    assign {needs_clock_o, port_read_rsp_o, port_write_rsp_o, port_refusal} = '0;
    assign {port_valid, port_row, port_ready, short_beat} = '0;
  end
endmodule
