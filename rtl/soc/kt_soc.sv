// One domain: a core, its SRAM, the tile and the peripherals.
module kt_soc
  import kt_axi_pkg::*;
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter bit                 Fast        = 1'b1,
    parameter logic        [ 7:0] Engines     = 8'hff,
    parameter int unsigned        CodeBytes   = 128 * 1024,
    parameter int unsigned        DataBytes   = 192 * 1024,
    parameter bit                 Dma         = 1'b1,        // The tile's.
    parameter bit                 Csram       = 1'b1,        // The computing bank.
    parameter bit                 Io          = 1'b1,        // The flash, GPIO, SPI, I2C and PWM.
    parameter bit                 Coupled     = 1'b1,        // The coupled commands and `seed`.
    parameter bit                 XCrypto     = 1'b1,        // Its random words need Coupled.
    parameter bit                 InSubsystem = 1'b0,        // It fences itself.
    parameter int unsigned        CacheBytes  = 4096,
    parameter logic        [15:0] UartDivisor = 16'd434      // 115,200 baud at 50 MHz.
) (
    input logic clk_i,
    input logic rst_ni,

    // A domain on its own gets kt_domain_pkg's Alone and NoServiceBus.
    input  kt_domain_pkg::orders_t orders_i,
    output kt_domain_pkg::news_t   news_o,
    output mem_req_t               service_req_o,
    input  mem_rsp_t               service_rsp_i,

    // The host's side of the mailbox.
    input  kt_apb_pkg::apb_req_t host_apb_req_i,
    output kt_apb_pkg::apb_rsp_t host_apb_rsp_o,
    output logic                 host_irq_o,

    // The window onto host memory.
    output read_req_t  host_read_req_o,
    input  read_rsp_t  host_read_rsp_i,
    output write_req_t host_write_req_o,
    input  write_rsp_t host_write_rsp_i,

    input  kt_io_pkg::io_in_t  io_i,
    output kt_io_pkg::io_out_t io_o,

    output logic     uart_tx_o,
    input  logic     uart_rx_i,
    output logic     uart_rts_no,
    input  logic     panic_i,
    output logic     debug_o,
    output outcome_t outcome_o,
    output logic     sleeping_o
);
  mem_req_t fetch_req, code_req, data_req, bank_req, held_req[Targets];
  mem_rsp_t fetch_rsp, code_rsp, data_rsp, bank_rsp, held_rsp[Targets];
  kt_coprocessor_pkg::offer_t offer;
  kt_coprocessor_pkg::step_t coupled_step, xcrypto_step;
  kt_coprocessor_pkg::answer_t answer;
  kt_xcrypto_pkg::random_req_t sample_req;
  kt_xcrypto_pkg::random_rsp_t sample_rsp;
  kt_reg_pkg::reg_req_t direct_req;
  kt_reg_pkg::reg_rsp_t direct_rsp;
  kt_reg_pkg::view_t direct_view;
  logic [1:0] rng_open;
  logic tidying, core_rst_n, fenced, panicked, serving, extend;
  lite_req_t lite_req;
  lite_rsp_t lite_rsp;
  logic timer_irq, software_irq, external_irq, tile_irq, csram_irq;
  logic [15:0] irq_sources;
  kt_io_pkg::io_irq_t io_irq;

  // The DMA's bus splits into the data bank (0) and the host (1). The host's bus joins the DMA (0)
  // and the core (1).
  read_req_t dma_read_req, split_read_req[2], host_read_req[2];
  read_rsp_t dma_read_rsp, split_read_rsp[2], host_read_rsp[2];
  write_req_t dma_write_req, split_write_req[2], host_write_req[2];
  write_rsp_t dma_write_rsp, split_write_rsp[2], host_write_rsp[2];

  // Nothing in this SoC has a DMA of its own for the engines' data ports.
  read_rsp_t unused_read_rsp[kt_codes_pkg::EngineCount];
  write_rsp_t unused_write_rsp[kt_codes_pkg::EngineCount];

  kt_cpu #(
      .BootAddress(CodeBase)
  ) cpu (
      .clk_i,
      .rst_ni(core_rst_n),
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o(data_req),
      .data_rsp_i(data_rsp),
      .offer_o(offer),
      .step_i(coupled_step | xcrypto_step),
      .answer_o(answer),
      .timer_irq_i(timer_irq),
      .external_irq_i(external_irq),
      .software_irq_i(software_irq),
      .sleeping_o
  );

  if (Coupled) begin : g_coupled
    kt_coupled coupled (
        .clk_i,
        .rst_ni,
        .offer_i(offer),
        .step_o(coupled_step),
        .answer_i(answer),
        .sample_req_i(sample_req),
        .sample_rsp_o(sample_rsp),
        .tidying_o(tidying),
        .req_o(direct_req),
        .rsp_i(direct_rsp),
        .view_i(direct_view),
        .rng_open_i(rng_open)
    );
  end else begin : g_uncoupled
    logic unused_coupling;

    assign unused_coupling = ^{offer, answer, sample_req, direct_rsp, direct_view, rng_open};
    assign {coupled_step, tidying, direct_req} = '0;
    assign sample_rsp = '{done: 1'b1, default: '0};
  end

  if (XCrypto) begin : g_xcrypto
    kt_xcrypto xcrypto (
        .clk_i,
        .rst_ni,
        .offer_i(offer),
        .step_o(xcrypto_step),
        .answer_i(answer),
        .random_req_o(sample_req),
        .random_rsp_i(sample_rsp)
    );
  end else begin : g_no_xcrypto
    logic unused_sample;

    assign unused_sample = ^sample_rsp;
    assign {xcrypto_step, sample_req} = '0;
  end

  kt_data_bus data_bus (
      .clk_i,
      .rst_ni,
      .req_i(orders_i.run ? data_req : orders_i.load),
      .rsp_o(data_rsp),
      .bank_req_o(bank_req),
      .bank_rsp_i(bank_rsp),
      .held_req_o(held_req),
      .held_rsp_i(held_rsp)
  );

  kt_code_bank #(
      .Bytes(CodeBytes)
  ) code (
      .clk_i,
      .rst_ni,
      .fetch_req_i(code_req),
      .fetch_rsp_o(code_rsp),
      .held_req_i(held_req[TargetCode]),
      .held_rsp_o(held_rsp[TargetCode])
  );

  kt_data_bank #(
      .Bytes(DataBytes),
      .Computes(Csram)
  ) bank (
      .clk_i,
      .rst_ni,
      .core_req_i(bank_req),
      .core_rsp_o(bank_rsp),
      .read_req_i(split_read_req[0]),
      .read_rsp_o(split_read_rsp[0]),
      .write_req_i(split_write_req[0]),
      .write_rsp_o(split_write_rsp[0]),
      .held_req_i(held_req[TargetCsram]),
      .held_rsp_o(held_rsp[TargetCsram]),
      .irq_o(csram_irq)
  );

  kt_tile_bridge tile_bridge (
      .clk_i,
      .rst_ni,
      .held_req_i(held_req[TargetTile]),
      .held_rsp_o(held_rsp[TargetTile]),
      .wait_i(tidying),
      .secure_i(orders_i.secure && !orders_i.run),
      .lite_req_o(lite_req),
      .lite_rsp_i(lite_rsp)
  );

  kt_tile #(
      .Fast(Fast),
      .Engines(Engines),
      .Dma(Dma)
  ) tile (
      .clk_i,
      .rst_ni,
      .lite_req_i(lite_req),
      .lite_rsp_o(lite_rsp),
      .direct_req_i(direct_req),
      .direct_rsp_o(direct_rsp),
      .direct_view_o(direct_view),
      .rng_open_o(rng_open),
      .irq_o(tile_irq),
      .panic_i(panic_i || fenced),
      .debug_o,
      .closed_o(panicked),
      .tests_closed_i(orders_i.tests_closed),
      .port_read_req_i('{default: '0}),
      .port_read_rsp_o(unused_read_rsp),
      .port_write_req_i('{default: '0}),
      .port_write_rsp_o(unused_write_rsp),
      .read_req_o(dma_read_req),
      .read_rsp_i(dma_read_rsp),
      .write_req_o(dma_write_req),
      .write_rsp_i(dma_write_rsp)
  );

  kt_axi_demux dma_split (
      .clk_i,
      .rst_ni,
      .read_req_i(dma_read_req),
      .read_rsp_o(dma_read_rsp),
      .write_req_i(dma_write_req),
      .write_rsp_o(dma_write_rsp),
      .read_req_o(split_read_req),
      .read_rsp_i(split_read_rsp),
      .write_req_o(split_write_req),
      .write_rsp_i(split_write_rsp)
  );

  assign host_read_req[0] = split_read_req[1];
  assign split_read_rsp[1] = host_read_rsp[0];
  assign host_write_req[0] = split_write_req[1];
  assign split_write_rsp[1] = host_write_rsp[0];

  kt_host_bridge host_bridge (
      .clk_i,
      .rst_ni,
      .held_req_i(held_req[TargetHost]),
      .held_rsp_o(held_rsp[TargetHost]),
      .read_req_o(host_read_req[1]),
      .read_rsp_i(host_read_rsp[1]),
      .write_req_o(host_write_req[1]),
      .write_rsp_i(host_write_rsp[1])
  );

  kt_axi_mux host_join (
      .clk_i,
      .rst_ni,
      .read_req_i(host_read_req),
      .read_rsp_o(host_read_rsp),
      .write_req_i(host_write_req),
      .write_rsp_o(host_write_rsp),
      .read_req_o(host_read_req_o),
      .read_rsp_i(host_read_rsp_i),
      .write_req_o(host_write_req_o),
      .write_rsp_i(host_write_rsp_i)
  );

  if (Io) begin : g_io
    kt_io #(
        .CacheBytes(CacheBytes)
    ) io (
        .clk_i,
        .rst_ni,
        .fetch_req_i(fetch_req),
        .fetch_rsp_o(fetch_rsp),
        .code_req_o(code_req),
        .code_rsp_i(code_rsp),
        .held_req_i(held_req[TargetIo]),
        .held_rsp_o(held_rsp[TargetIo]),
        .irq_o(io_irq),
        .pins_i(io_i),
        .pins_o(io_o)
    );
  end else begin : g_no_io
    logic unused_io;

    assign unused_io = ^{io_i, CacheBytes};
    assign code_req = fetch_req;
    assign fetch_rsp = code_rsp;
    assign held_rsp[TargetIo] = '{valid: 1'b1, error: 1'b1, data: '0};
    assign io_irq = '0;
    assign io_o = kt_io_pkg::IoIdle;
  end

  always_comb begin
    irq_sources = '0;
    irq_sources[4'(kt_codes_pkg::IrqSourceTile)] = tile_irq;
    irq_sources[4'(kt_codes_pkg::IrqSourceGpio)] = io_irq.gpio;
    irq_sources[4'(kt_codes_pkg::IrqSourceSpi)] = io_irq.spi;
    irq_sources[4'(kt_codes_pkg::IrqSourceI2c)] = io_irq.i2c;
    irq_sources[4'(kt_codes_pkg::IrqSourcePwm)] = io_irq.pwm;
    irq_sources[4'(kt_codes_pkg::IrqSourceSpiTarget)] = io_irq.spi_target;
    irq_sources[4'(kt_codes_pkg::IrqSourceCsram)] = csram_irq;
  end

  kt_peripherals #(
      .UartDivisor(UartDivisor),
      .Master(InSubsystem && Io),
      .Pins(Io)
  ) peripherals (
      .clk_i,
      .rst_ni,
      .held_req_i(held_req[TargetPeripherals]),
      .held_rsp_o(held_rsp[TargetPeripherals]),
      .timer_irq_o(timer_irq),
      .software_irq_o(software_irq),
      .external_irq_o(external_irq),
      .sources_i(irq_sources),
      .host_req_i(host_apb_req_i),
      .host_rsp_o(host_apb_rsp_o),
      .host_irq_o,
      .uart_tx_o,
      .uart_rx_i,
      .uart_rts_no,
      .outcome_o,
      .fenced_i(fenced),
      .serving_o(serving),
      .extend_o(extend)
  );

  assign service_req_o = held_req[TargetService];
  assign held_rsp[TargetService] = service_rsp_i;

  // The subsystem sees nothing of what a running core reads.
  assign news_o = '{fenced: fenced, loaded: orders_i.run ? '0 : data_rsp};

  if (InSubsystem) begin : g_fence
    kt_fence fence (
        .clk_i,
        .rst_ni,
        .run_i(orders_i.run),
        .failed_i(orders_i.fence || outcome_o.exited || panicked),
        .running_o(core_rst_n),
        .fenced_o(fenced),
        .serving_i(serving),
        .extend_i(extend),
        .ticks_i(held_req[TargetPeripherals].data)
    );
  end else begin : g_alone
    logic unused_fence;

    assign unused_fence = ^{orders_i.fence, panicked, serving, extend};
    assign {core_rst_n, fenced} = {rst_ni && orders_i.run, 1'b0};
  end
endmodule
