// An SPI peripheral that looks like the UART to software: a stream of bytes each way, whatever the
// frames. With nothing to send it sends `Filler`, and it drops all bytes while nobody listens.
module kt_spi_target #(
    parameter logic [7:0] Filler = 8'hc0
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,  // RECEIVE is full.

    input  kt_io_pkg::target_pins_t pins_i,
    output logic                    miso_o
);
  kt_uart_regs_pkg::kt_uart_regs__in_t hw_in;
  kt_uart_regs_pkg::kt_uart_regs__out_t hw_out;
  logic [7:0] received, received_q, waiting_q, sending_q;
  logic exchanged, arrived, full_q, unused_end, unused_mid_byte;

  kt_uart_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  // A byte stays in sending_q until it has gone out whole, so the end of a frame loses none.
  kt_spi_port port (
      .clk_i,
      .rst_ni,
      .sclk_i(pins_i.sck),
      .cs_ni(pins_i.cs_n),
      .mosi_i(pins_i.mosi),
      .miso_o,
      .selected_o(needs_clock_o),
      .valid_o(exchanged),
      .byte_o(received),
      .reply_i(exchanged ? waiting_q : sending_q),
      .end_o(unused_end),
      .mid_byte_o(unused_mid_byte)
  );

  assign arrived = exchanged && hw_out.control.listen.value;

  always_comb begin
    hw_in.status.ready.next = !full_q;
    hw_in.status.received.next = irq_o;
    hw_in.status.overrun.hwset = arrived && irq_o && !hw_out.receive.data.swacc;
    {hw_in.receive.line_break.next, hw_in.receive.data.next} = 9'(received_q);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {irq_o, full_q, received_q, waiting_q, sending_q} <= {10'b0, Filler, Filler};
    end else begin
      if (exchanged) {full_q, waiting_q, sending_q} <= {1'b0, Filler, waiting_q};
      if (hw_out.transmit.data.swmod && !full_q) {full_q, waiting_q} <= {1'b1, req_i.data[7:0]};
      if (arrived) {irq_o, received_q} <= {1'b1, received};
      else if (hw_out.receive.data.swacc) irq_o <= 1'b0;
    end
  end
endmodule
