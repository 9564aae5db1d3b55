// The DMA keeps AXI4 and our subset of it, whatever its job does and whenever that is aborted or
// wiped. It never leaves its windows.
module kt_dma_proof
  import kt_axi_pkg::*;
  import kt_settings_pkg::*;
(
    input logic clk_i,

    input kt_job_pkg::job_t               job_i,
    input window_t          [Windows-1:0] windows_i,
    input logic                           run_i,
    input logic                           wipe_i,
    input logic                           in_ready_i,
    input logic                           out_valid_i,
    input logic             [      143:0] out_i,
    input read_rsp_t                      read_rsp_i,
    input write_rsp_t                     write_rsp_i,

    input logic [  7:0] row_i,
    input logic [127:0] elsewhere_i,

    output logic covered_o
);
  localparam int unsigned BurstBits = $bits(burst_t);

  logic rst_ni, reading, writing, may_run_q = 1'b0;
  read_req_t read;
  write_req_t write;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_any_row any (.*);

  kt_bulk_paths dma (
      .clk_i,
      .rst_ni,
      .needs_clock_o(),
      .job_i,
      .open_i(run_i),
      .run_i,
      .wipe_i,
      .windows_i,
      .reading_o(reading),
      .writing_o(writing),
      .error_o(),
      .refusal_o(),
      .inputs_finished_i(1'b0),
      .in_left_i('0),
      .in_valid_o(),
      .in_o(),
      .in_ready_i,
      .outputs_finished_i(1'b0),
      .out_valid_i,
      .out_i(out_i[127:0]),
      .out_strobe_i(out_i[143:128]),
      .out_ready_o(),
      .dma_read_req_o(read),
      .dma_read_rsp_i(read_rsp_i),
      .dma_write_req_o(write),
      .dma_write_rsp_i(write_rsp_i),
      .port_read_req_i('0),
      .port_read_rsp_o(),
      .port_write_req_i('0),
      .port_write_rsp_o()
  );

  kt_handshake #(BurstBits) ar (
      .clk_i,
      .rst_ni,
      .valid_i(read.ar_valid),
      .ready_i(read_rsp_i.ar_ready),
      .payload_i(read.ar)
  );

  kt_handshake #(BurstBits) aw (
      .clk_i,
      .rst_ni,
      .valid_i(write.aw_valid),
      .ready_i(write_rsp_i.aw_ready),
      .payload_i(write.aw)
  );

  kt_handshake #(145) w (
      .clk_i,
      .rst_ni,
      .valid_i(write.w_valid),
      .ready_i(write_rsp_i.w_ready),
      .payload_i({write.w_last, write.w_strobe, write.w_data})
  );

  logic [3:0] beat_q = '0;
  logic [31:8] page_q[2];
  logic [1:0] offered_q = '0, allowed_q;
  logic sent;

  assign sent = write.w_valid && write_rsp_i.w_ready;

  always_ff @(posedge clk_i) begin
    // As in kt_job_control, a job begins only after the bus has drained.
    may_run_q <= rst_ni && (run_i || !reading && !write.w_valid && !write.aw_valid);
    if (sent) beat_q <= write.w_last ? '0 : beat_q + 1'b1;
    offered_q <= {write.aw_valid && !write_rsp_i.aw_ready, read.ar_valid && !read_rsp_i.ar_ready};
    allowed_q[0] <= may_touch(windows_i, job_i.owner, 1'b0, dma.g_dma.reader.first[27:4]);
    allowed_q[1] <= may_touch(windows_i, job_i.owner, 1'b1, dma.g_dma.writer.first[27:4]);
    page_q <= '{dma.g_dma.reader.first[27:4], dma.g_dma.writer.first[27:4]};
  end

  function automatic logic in_one_page(burst_t request);
    return request.address[3:0] == 0 && 9'(request.address[7:4]) + 9'(request.len) < 16;
  endfunction

  // A burst that has just appeared was inside a window in the cycle before.
  function automatic logic was_allowed(logic side, burst_t request);
    return offered_q[side] || allowed_q[side] && request.address[31:8] == page_q[side];
  endfunction

  always_comb begin
    assume ((may_run_q || !run_i) && job_i.path == kt_codes_pkg::PathDma);
    if (read.ar_valid) assert (in_one_page(read.ar) && was_allowed(1'b0, read.ar));
    if (write.aw_valid) assert (in_one_page(write.aw) && was_allowed(1'b1, write.aw));
    if (write.w_valid) assert (write.w_last == (8'(beat_q) == write.aw.len));
    if (beat_q != 0) assert (write.w_valid);
  end

  // Lemmas: a burst's rows are in the queue, and no operand is empty.
  logic [5:0] in_ram;
  logic [6:0] queued, promised;

  assign in_ram = dma.g_dma.writer.fifo.written_q - dma.g_dma.writer.fifo.read_q;
  assign queued = 7'(in_ram) + 7'(dma.g_dma.writer.fifo.valid_o);
  assign promised = 7'(dma.g_dma.writer.waiting_q) + 7'(dma.g_dma.writer.sending_q);

  always_comb begin
    assert (queued <= 32 && (may_run_q ? queued == promised : queued >= promised));
    if (write.w_valid) begin
      assert (dma.g_dma.writer.fifo.valid_o && in_one_page(write.aw));
      assert (8'(beat_q) + 8'(dma.g_dma.writer.sending_q) == write.aw.len + 1'b1);
    end
    if (dma.g_dma.reader.wanted) assert (dma.g_dma.reader.bursts.left != 0);
    if (dma.g_dma.writer.wanted) assert (dma.g_dma.writer.bursts.left != 0);
  end

  assign covered_o = !run_i && wipe_i && beat_q == 2 && read.ar_valid;
endmodule
