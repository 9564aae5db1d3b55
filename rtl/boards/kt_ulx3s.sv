// A compact domain on the ULX3S board, which serves a host over the USB serial port.
// kt_ulx3s.lpf has the pins. `keytile fpga` fills both banks, and sets the clock once it is routed.
module kt_ulx3s (
    input logic clk_i,   // 25 MHz.
    input logic reset_i, // A button.

    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [4:0] leds_o
);
  logic clk, locked, rst_n, sleeping;
  kt_soc_pkg::outcome_t outcome;

  kt_ecp5_pll pll (
      .clk_i,
      .clk_o(clk),
      .locked_o(locked)
  );

  // Every flip-flop is zero after configuration, so this begins with a reset too.
  kt_synchronizer #(
      .Stages(4)
  ) reset (
      .clk_i(clk),
      .rst_ni(locked && !reset_i),
      .in_i(1'b1),
      .out_o(rst_n)
  );

  // There is no host bus. The service keeps a serial host's addresses inside the data bank.
  kt_soc #(
      .Fast(1'b0),
      .Engines(~(8'd1 << kt_codes_pkg::EngineLattice)),
      .CodeBytes(64 * 1024),  // As in layouts/board.ld.
      .DataBytes(64 * 1024),
      .Dma(1'b0),
      .Csram(1'b0),
      .Io(1'b0),
      .Coupled(1'b0),
      .XCrypto(1'b0)
  ) soc (
      .clk_i(clk),
      .rst_ni(rst_n),
      .orders_i(kt_domain_pkg::Alone),
      .news_o(),
      .service_req_o(),
      .service_rsp_i(kt_domain_pkg::NoServiceBus),
      .host_apb_req_i('0),
      .host_apb_rsp_o(),
      .host_irq_o(),
      .host_read_req_o(),
      .host_read_rsp_i('0),
      .host_write_req_o(),
      .host_write_rsp_i('0),
      .io_i('0),
      .io_o(),
      .uart_tx_o,
      .uart_rx_i,
      .uart_rts_no(),
      .panic_i(1'b0),
      .debug_o(),
      .outcome_o(outcome),
      .sleeping_o(sleeping)
  );

  always_ff @(posedge clk) begin
    leds_o <= {outcome != '0, !uart_tx_o, !uart_rx_i, rst_n && !sleeping, rst_n};
  end
endmodule
