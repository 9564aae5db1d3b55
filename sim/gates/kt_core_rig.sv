// The core with its two banks and nothing else, behind an engine's ports, for `keytile power`.
//
// Each input beat is a word to store, with its address above it. After the last, the core runs.
// A word that it stores at HostBase goes out as a beat, and one at HostBase + 4 ends the job as its
// error. Where there is no memory, it reads zero.
module kt_core_rig
  import kt_engine_pkg::*;
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           start_i,
    input  command_t       command_i,
    input  logic           in_valid_i,
    output logic           in_ready_o,
    input  beat_t          in_i,
    output logic           out_valid_o,
    input  logic           out_ready_i,  // Must stay high.
    output block_t         out_o,
    output logic           done_o,
    output logic     [4:0] error_o,
    output logic           busy_o
);
  localparam int unsigned CodeBytes = 32 * 1024;

  mem_req_t fetch_req, core_req, loader_req, req, bank_req, held_q;
  mem_rsp_t core_rsp, bank_rsp, held_rsp;
  logic [31:0] instruction;
  logic [3:0] region;
  logic running_q, fetched_q, elsewhere_q, irq, to_host;

  assign in_ready_o = busy_o;
  assign loader_req = {in_valid_i && in_ready_o, 2'b11, 4'b1111, in_i.data[63:0]};
  assign req = running_q ? core_req : loader_req;
  assign region = req.address[31:28];
  assign bank_req = {req.valid && region == DataBase[31:28], req[$bits(req)-2:0]};

  always_comb begin
    core_rsp = held_q.valid ? held_rsp : bank_rsp;
    if (elsewhere_q) core_rsp = '{valid: 1'b1, default: '0};
  end

  assign to_host = req.valid && req.write && region == HostBase[31:28];
  assign out_valid_o = to_host && !req.address[2];
  assign done_o = to_host && req.address[2];
  assign out_o = out_valid_o ? block_t'(req.data) : '0;
  assign error_o = done_o ? req.data[4:0] : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {busy_o, running_q, fetched_q, elsewhere_q, held_q} <= '0;
    end else begin
      busy_o <= start_i || busy_o && !done_o;
      running_q <= busy_o && !in_valid_i;
      fetched_q <= fetch_req.valid;
      elsewhere_q <= req.valid && !bank_req.valid && region != CsramBase[31:28];
      if (req.valid && region == CsramBase[31:28]) held_q <= req;
      else if (held_rsp.valid) held_q.valid <= 1'b0;
    end
  end

  kt_coprocessor_pkg::offer_t unused_offer;
  kt_coprocessor_pkg::answer_t unused_answer;
  kt_axi_pkg::read_rsp_t unused_read_rsp;
  kt_axi_pkg::write_rsp_t unused_write_rsp;
  logic unused_sleeping, unused;
  assign unused = ^{command_i, in_i, out_ready_i, fetch_req};

  kt_cpu #(
      .BootAddress(CodeBase)
  ) cpu (
      .clk_i,
      .rst_ni(running_q),
      .fetch_req_o(fetch_req),
      .fetch_rsp_i({fetched_q, 1'b0, instruction}),
      .data_req_o(core_req),
      .data_rsp_i(core_rsp),
      .offer_o(unused_offer),
      .step_i('0),
      .answer_o(unused_answer),
      .timer_irq_i(1'b0),
      .external_irq_i(irq),
      .software_irq_i(1'b0),
      .sleeping_o(unused_sleeping)
  );

  kt_ram #(
      .Rows(CodeBytes / 4)
  ) code (
      .clk_i,
      .read_i(fetch_req.valid),
      .read_row_i(fetch_req.address[$clog2(CodeBytes)-1:2]),
      .read_data_o(instruction),
      .write_i(loader_req.valid && region == CodeBase[31:28]),
      .write_row_i(loader_req.address[$clog2(CodeBytes)-1:2]),
      .write_strobe_i('1),
      .write_data_i(loader_req.data)
  );

  kt_data_bank #(
      .Bytes(32 * 1024)
  ) bank (
      .clk_i,
      .rst_ni,
      .core_req_i(bank_req),
      .core_rsp_o(bank_rsp),
      .read_req_i('0),
      .read_rsp_o(unused_read_rsp),
      .write_req_i('0),
      .write_rsp_o(unused_write_rsp),
      .held_req_i(held_q),
      .held_rsp_o(held_rsp),
      .irq_o(irq)
  );
endmodule
