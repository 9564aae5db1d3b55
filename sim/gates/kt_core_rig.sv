// The core with its two banks and one kind of accelerator, behind an engine's ports, for
// `keytile power`. They are joined as in kt_soc.
//
// Each input beat is a word to store, with its address above it. After the last, the core runs.
// A word that it stores at HostBase goes out as a beat, and one at HostBase + 4 ends the job as its
// error. Where there is no memory, it reads zero.
module kt_core_rig
  import kt_axi_pkg::*;
  import kt_engine_pkg::*;
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter bit         XCrypto = 1'b0,
    parameter bit         Csram   = 1'b0,
    parameter logic [7:0] Engines = 8'h00,  // If there are any, a tile and the coupled commands.
    parameter bit         Fast    = 1'b1
) (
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
  localparam int unsigned CodeBytes = 64 * 1024;

  mem_req_t fetch_req, core_req, loader_req, bank_req, held_req[Targets], to_code, to_host;
  mem_rsp_t core_rsp, bank_rsp, csram_rsp, tile_rsp, held_rsp[Targets];
  kt_coprocessor_pkg::offer_t offer;
  kt_coprocessor_pkg::step_t coupled_step, xcrypto_step;
  kt_coprocessor_pkg::answer_t answer;
  read_req_t read_req;
  read_rsp_t read_rsp;
  write_req_t write_req;
  write_rsp_t write_rsp;
  logic [31:0] instruction;
  logic running_q, fetched_q, csram_irq, tile_irq, unused_sleeping, unused;

  assign in_ready_o = busy_o;
  assign loader_req = {in_valid_i && in_ready_o, 2'b11, 4'b1111, in_i.data[63:0]};
  assign to_code = held_req[TargetCode];
  assign to_host = held_req[TargetHost];

  assign out_valid_o = to_host.valid && !to_host.address[2];
  assign done_o = to_host.valid && to_host.address[2];
  assign out_o = out_valid_o ? block_t'(to_host.data) : '0;
  assign error_o = done_o ? to_host.data[4:0] : '0;
  assign unused = ^{command_i, in_i, out_ready_i, fetch_req, to_code, to_host};

  always_comb begin
    held_rsp = '{default: mem_rsp_t'{valid: 1'b1, default: '0}};
    held_rsp[TargetCsram] = csram_rsp;
    if (Engines != 0) held_rsp[TargetTile] = tile_rsp;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {busy_o, running_q, fetched_q} <= '0;
    end else begin
      busy_o <= start_i || busy_o && !done_o;
      running_q <= busy_o && !in_valid_i;
      fetched_q <= fetch_req.valid;
    end
  end

  kt_cpu #(
      .BootAddress(CodeBase)
  ) cpu (
      .clk_i,
      .rst_ni(running_q),
      .fetch_req_o(fetch_req),
      .fetch_rsp_i({fetched_q, 1'b0, instruction}),
      .data_req_o(core_req),
      .data_rsp_i(core_rsp),
      .offer_o(offer),
      .step_i(coupled_step | xcrypto_step),
      .answer_o(answer),
      .timer_irq_i(1'b0),
      .external_irq_i(csram_irq || tile_irq),
      .software_irq_i(1'b0),
      .sleeping_o(unused_sleeping)
  );

  kt_data_bus data_bus (
      .clk_i,
      .rst_ni,
      .req_i(running_q ? core_req : loader_req),
      .rsp_o(core_rsp),
      .bank_req_o(bank_req),
      .bank_rsp_i(bank_rsp),
      .held_req_o(held_req),
      .held_rsp_i(held_rsp)
  );

  kt_ram #(
      .Rows(CodeBytes / 4)
  ) code (
      .clk_i,
      .read_i(fetch_req.valid),
      .read_row_i(fetch_req.address[$clog2(CodeBytes)-1:2]),
      .read_data_o(instruction),
      .write_i(to_code.valid && to_code.write),
      .write_row_i(to_code.address[$clog2(CodeBytes)-1:2]),
      .write_strobe_i('1),
      .write_data_i(to_code.data)
  );

  kt_data_bank #(
      .Bytes(32 * 1024),
      .Computes(Csram)
  ) bank (
      .clk_i,
      .rst_ni,
      .core_req_i(bank_req),
      .core_rsp_o(bank_rsp),
      .read_req_i(read_req),
      .read_rsp_o(read_rsp),
      .write_req_i(write_req),
      .write_rsp_o(write_rsp),
      .held_req_i(held_req[TargetCsram]),
      .held_rsp_o(csram_rsp),
      .irq_o(csram_irq)
  );

  if (XCrypto) begin : g_xcrypto
    kt_xcrypto_pkg::random_req_t unused_random_req;

    kt_xcrypto xcrypto (
        .clk_i,
        .rst_ni,
        .offer_i(offer),
        .step_o(xcrypto_step),
        .answer_i(answer),
        .random_req_o(unused_random_req),
        .random_rsp_i('0)
    );
  end else begin : g_no_xcrypto
    assign xcrypto_step = '0;
  end

  if (Engines != 0) begin : g_tile
    kt_tile_rig #(
        .Fast(Fast),
        .Engines(Engines)
    ) tile (
        .clk_i,
        .rst_ni,
        .offer_i(offer),
        .step_o(coupled_step),
        .answer_i(answer),
        .held_req_i(held_req[TargetTile]),
        .held_rsp_o(tile_rsp),
        .read_req_o(read_req),
        .read_rsp_i(read_rsp),
        .write_req_o(write_req),
        .write_rsp_i(write_rsp),
        .irq_o(tile_irq)
    );
  end else begin : g_no_tile
    logic unused_tile;

    assign unused_tile = ^{offer, answer, read_rsp, write_rsp, Fast};
    assign {coupled_step, tile_rsp, read_req, write_req, tile_irq} = '0;
  end
endmodule
