// The SoC on a board: host memory behind its window, wires among its pins, and plain ports for the
// C++ harness. With the macro KT_DOMAINS, a subsystem of that many domains takes the SoC's place.
module kt_sim
  import kt_axi_pkg::*;
#(
    parameter bit Fast = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        apb_select_i,
    input  logic        apb_enable_i,
    input  logic        apb_write_i,
    input  logic [15:0] apb_address_i,
    input  logic [31:0] apb_data_i,
    output logic        apb_error_o,
    output logic [31:0] apb_data_o,
    output logic [ 4:0] host_irq_o,     // By domain, as is panic_i.
    input  logic [ 4:0] panic_i,
    output logic        debug_o,

    // A host's SPI bus.
    input  logic [2:0] target_i,
    output logic       target_o,

    // The three serial buses, as buses.h packs them.
    output logic [10:0] buses_o,
    input  logic [ 4:0] buses_i,

    input logic poke_i,  // See kt_sim_probe.

    output logic       uart_tx_o,
    input  logic       uart_rx_i,
    output logic       uart_rts_no,
    output logic [7:0] status_o,
    output logic       exited_o,
    output logic       trapped_o
);
  localparam int unsigned HostBytes = 16 * 1024 * 1024;
  localparam logic [15:0] UartDivisor = 16'd4;  // As in uart.h.

  kt_apb_pkg::apb_req_t apb_req_q;
  kt_apb_pkg::apb_rsp_t apb_rsp;
  read_req_t read_req;
  read_rsp_t read_rsp;
  write_req_t write_req;
  write_rsp_t write_rsp;
  kt_mem_pkg::mem_rsp_t unused_rsp, unused_held_rsp;
  logic unused_irq;
  kt_io_pkg::io_in_t io_in;
  kt_io_pkg::io_out_t io_out;
  logic [15:0] driven, wired;
  logic [4:0] panic_q;
  logic [2:0] target_q;
  logic unused_ready;

  // Logic that hangs on a top-level input is evaluated again at every change of the clock.
  always_ff @(posedge clk_i) begin
    {panic_q, target_q} <= {panic_i, target_i};
    apb_req_q <= '{
        select: apb_select_i,
        enable: apb_enable_i,
        write: apb_write_i,
        prot: 3'b001,
        strobe: {4{apb_write_i}},
        address: apb_address_i,
        data: apb_data_i
    };
  end

  assign {unused_ready, apb_error_o, apb_data_o} = apb_rsp;

  // GPIO 0 to 3 are wired to 4 to 7, and the PWM to 12 to 15. Every pin has a pull-down.
  assign driven = io_out.gpio & io_out.gpio_enable;
  assign wired = {io_out.pwm, 4'b0, driven[3:0], driven[7:4]};
  assign io_in = {target_q, driven | wired & ~io_out.gpio_enable, buses_i};
  assign target_o = io_out.target_miso;
  assign buses_o = {io_out.i2c_low, io_out.spi, io_out.flash_mosi_enable, io_out.flash};

  kt_sim_probe probe (.poke_i);

`ifdef KT_DOMAINS
  kt_subsystem_pkg::otp_req_t otp_req;
  kt_subsystem_pkg::puf_req_t puf_req;
  kt_subsystem_pkg::part_rsp_t otp_rsp, puf_rsp;
  logic [`KT_DOMAINS-1:0] irqs;
  logic unused_booted, unused_exited, unused_panic;

  assign unused_panic = ^panic_q;
  assign host_irq_o = 5'(irqs);
  assign exited_o = 1'b0;  // The other domains go on.

  kt_subsystem #(
      .Fast(Fast),
      .Domains(`KT_DOMAINS),
      .UartDivisor(UartDivisor)
  ) subsystem (
      .clk_i,
      .rst_ni,
      .host_apb_req_i(apb_req_q),
      .host_apb_rsp_o(apb_rsp),
      .host_read_req_o(read_req),
      .host_read_rsp_i(read_rsp),
      .host_write_req_o(write_req),
      .host_write_rsp_i(write_rsp),
      .io_i(io_in),
      .io_o(io_out),
      .uart_tx_o,
      .uart_rx_i,
      .uart_rts_no,
      .debug_o,
      .host_irq_o(irqs),
      .booted_o(unused_booted),
      .otp_o(otp_req),
      .otp_i(otp_rsp),
      .puf_o(puf_req),
      .puf_i(puf_rsp),
      .panic_i(panic_q[`KT_DOMAINS-1:0]),
      .outcome_o({status_o, unused_exited, trapped_o})
  );

  kt_otp_model otp (
      .clk_i,
      .req_i(otp_req),
      .rsp_o(otp_rsp)
  );

  kt_puf_model puf (
      .clk_i,
      .req_i(puf_req),
      .rsp_o(puf_rsp)
  );
`else
  kt_domain_pkg::news_t unused_news;
  kt_mem_pkg::mem_req_t unused_service;
  logic unused_sleeping;

  assign host_irq_o[4:1] = '0;

  kt_soc #(
      .Fast(Fast),
      .UartDivisor(UartDivisor)
  ) soc (
      .clk_i,
      .rst_ni,
      .host_apb_req_i(apb_req_q),
      .host_apb_rsp_o(apb_rsp),
      .host_read_req_o(read_req),
      .host_read_rsp_i(read_rsp),
      .host_write_req_o(write_req),
      .host_write_rsp_i(write_rsp),
      .io_i(io_in),
      .io_o(io_out),
      .uart_tx_o,
      .uart_rx_i,
      .uart_rts_no,
      .debug_o,
      .host_irq_o(host_irq_o[0]),
      .orders_i(kt_domain_pkg::Alone),
      .news_o(unused_news),
      .service_req_o(unused_service),
      .service_rsp_i(kt_domain_pkg::NoServiceBus),
      .panic_i(panic_q != 0),
      .outcome_o({status_o, exited_o, trapped_o}),
      .sleeping_o(unused_sleeping)
  );
`endif

  kt_data_bank #(
      .Base(kt_soc_pkg::HostBase),
      .Bytes(HostBytes),
      .Computes(1'b0)
  ) host (
      .clk_i,
      .rst_ni,
      .core_req_i('0),
      .core_rsp_o(unused_rsp),
      .held_req_i('0),
      .held_rsp_o(unused_held_rsp),
      .irq_o(unused_irq),
      .read_req_i(read_req),
      .read_rsp_o(read_rsp),
      .write_req_i(write_req),
      .write_rsp_o(write_rsp)
  );
endmodule
