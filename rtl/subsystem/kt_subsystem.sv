// The security subsystem: a secure element, and domains that it boots through the first of them, the
// master. docs/subsystem.md describes the whole.
module kt_subsystem
  import kt_apb_pkg::*;
  import kt_axi_pkg::*;
  import kt_domain_pkg::*;
  import kt_mem_pkg::*;
  import kt_subsystem_pkg::*;
#(
    parameter bit                 Fast        = 1'b1,
    parameter int unsigned        Domains     = 1,       // Up to five.
    parameter logic        [15:0] UartDivisor = 16'd434
) (
    input logic clk_i,
    input logic rst_ni,

    // Each domain's mailbox, every 0x1000, and the root's registers at 0x7000.
    input  apb_req_t               host_apb_req_i,
    output apb_rsp_t               host_apb_rsp_o,
    output logic     [Domains-1:0] host_irq_o,
    output logic                   booted_o,

    // The domains take turns at host memory.
    output read_req_t  host_read_req_o,
    input  read_rsp_t  host_read_rsp_i,
    output write_req_t host_write_req_o,
    input  write_rsp_t host_write_rsp_i,

    output otp_req_t  otp_o,
    input  part_rsp_t otp_i,
    output puf_req_t  puf_o,
    input  part_rsp_t puf_i,

    input logic [Domains-1:0] panic_i,

    // The master's.
    input  kt_io_pkg::io_in_t    io_i,
    output kt_io_pkg::io_out_t   io_o,
    output logic                 uart_tx_o,
    input  logic                 uart_rx_i,
    output logic                 uart_rts_no,
    output logic                 debug_o,
    output kt_soc_pkg::outcome_t outcome_o
);
  localparam domains_t Present = domains_t'(2 ** Domains - 1);
  localparam logic [3:0] RootPage = 4'h7;

  mem_req_t element_req, master_req, window_req, load[MaxDomains];
  mem_rsp_t service_rsp, window_rsp, loaded[MaxDomains];
  kt_reg_pkg::reg_req_t root_req, host_root_req;
  kt_reg_pkg::reg_rsp_t root_rsp;
  apb_req_t page_req[16];
  apb_rsp_t page_rsp[16];
  domains_t selected, started, fence, fenced;
  logic element_clk, secure, tests_open;

  read_req_t read_req[Domains];
  read_rsp_t read_rsp[Domains];
  write_req_t write_req[Domains];
  write_rsp_t write_rsp[Domains];

  assign secure = !started[0];

  kt_clock_gate element_gate (
      .clk_i,
      .enable_i(secure && !booted_o),
      .clk_o(element_clk)
  );

  kt_secure_element element (
      .clk_i(element_clk),
      .rst_ni,
      .held_req_o(element_req),
      .held_rsp_i(secure ? service_rsp : '0)
  );

  kt_service_bus bus (
      .clk_i,
      .rst_ni,
      .held_req_i(secure ? element_req : master_req),
      .held_rsp_o(service_rsp),
      .secure_i(secure),
      .booted_i(booted_o),
      .root_req_o(root_req),
      .root_rsp_i(root_rsp),
      .root_free_i(!host_root_req.valid),
      .window_req_o(window_req),
      .window_rsp_i(window_rsp),
      .otp_o,
      .otp_i,
      .puf_o,
      .puf_i
  );

  kt_root root (
      .clk_i,
      .rst_ni,
      .req_i(root_req),
      .rsp_o(root_rsp),
      .host_req_i(host_root_req),
      .present_i(Present),
      .fenced_i(fenced),
      .selected_o(selected),
      .started_o(started),
      .fence_o(fence),
      .tests_open_o(tests_open),
      .booted_o
  );

  kt_service_window window (
      .clk_i,
      .rst_ni,
      .held_req_i(window_req),
      .held_rsp_o(window_rsp),
      .selected_i(selected),
      .open_i(Present & ~started),
      .req_o(load),
      .rsp_i(loaded)
  );

  for (genvar i = 0; i < 16; i++) begin : g_page
    always_comb begin
      page_req[i] = host_apb_req_i;
      page_req[i].select &= host_apb_req_i.address[15:12] == i;
      page_req[i].address[15:12] = '0;
    end

    if (i >= Domains && i != RootPage) begin : g_absent
      assign page_rsp[i] = '{ready: 1'b1, error: page_req[i].select, data: '0};
    end
  end

  assign host_apb_rsp_o = page_rsp[host_apb_req_i.address[15:12]];

  kt_apb_port root_port (
      .apb_req_i(page_req[RootPage]),
      .apb_rsp_o(page_rsp[RootPage]),
      .req_o(host_root_req),
      .rsp_i(root_rsp)
  );

  kt_axi_mux #(
      .Managers(Domains)
  ) host_memory (
      .clk_i,
      .rst_ni,
      .read_req_i(read_req),
      .read_rsp_o(read_rsp),
      .write_req_i(write_req),
      .write_rsp_o(write_rsp),
      .read_req_o(host_read_req_o),
      .read_rsp_i(host_read_rsp_i),
      .write_req_o(host_write_req_o),
      .write_rsp_i(host_write_rsp_i)
  );

  for (genvar i = 0; i < Domains; i++) begin : g_domain
    orders_t orders;
    news_t news;
    mem_req_t service_req;
    kt_io_pkg::io_out_t io;
    kt_soc_pkg::outcome_t outcome;
    logic clk, uart_tx, uart_rts_n, debug, unused_sleeping;

    // A domain's clock rests for most of the boot, while its tile has the chip's key already.
    logic alarm, alarmed_q, fences;

    kt_synchronizer alarm_pin (
        .clk_i,
        .rst_ni,
        .in_i(panic_i[i]),
        .out_o(alarm)
    );

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) alarmed_q <= 1'b0;
      else if (alarm && !started[i]) alarmed_q <= 1'b1;
    end

    assign fences = fence[i] || alarmed_q;
    assign orders = '{started[i], fences, !tests_open, secure, load[i]};
    assign {fenced[i], loaded[i]} = news;

    kt_clock_gate gate (
        .clk_i,
        .enable_i(started[i] || selected[i] || fences || page_req[i].select),
        .clk_o(clk)
    );

    kt_soc #(
        .Fast(Fast),
        .Io(i == 0),
        .InSubsystem(1'b1),
        .UartDivisor(UartDivisor)
    ) soc (
        .clk_i(clk),
        .rst_ni,
        .orders_i(orders),
        .news_o(news),
        .service_req_o(service_req),
        .service_rsp_i(i == 0 ? service_rsp : NoServiceBus),
        .host_apb_req_i(page_req[i]),
        .host_apb_rsp_o(page_rsp[i]),
        .host_irq_o(host_irq_o[i]),
        .host_read_req_o(read_req[i]),
        .host_read_rsp_i(read_rsp[i]),
        .host_write_req_o(write_req[i]),
        .host_write_rsp_i(write_rsp[i]),
        .io_i(i == 0 ? io_i : '1),
        .io_o(io),
        .uart_tx_o(uart_tx),
        .uart_rx_i(i != 0 || uart_rx_i),
        .uart_rts_no(uart_rts_n),
        .panic_i(panic_i[i]),
        .debug_o(debug),
        .outcome_o(outcome),
        .sleeping_o(unused_sleeping)
    );

    if (i == 0) begin : g_master
      assign {master_req, io_o, outcome_o} = {service_req, io, outcome};
      assign {uart_tx_o, uart_rts_no, debug_o} = {uart_tx, uart_rts_n, debug};
    end else begin : g_other
      logic unused_pins;
      assign unused_pins = ^{service_req, io, outcome, uart_tx, uart_rts_n, debug};
    end
  end

  for (genvar i = Domains; i < MaxDomains; i++) begin : g_absent
    logic unused_orders;

    assign unused_orders = ^{load[i], fence[i]};
    assign {fenced[i], loaded[i]} = '0;
  end
endmodule
