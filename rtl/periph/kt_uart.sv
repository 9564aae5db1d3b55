// A UART: 8 data bits, no parity, one stop bit.
module kt_uart #(
    parameter logic [15:0] Divisor = 16'd434  // Cycles per bit, until software sets its own.
) (
    input logic clk_i,
    input logic rst_ni,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,  // RECEIVE is full.

    output logic tx_o,
    input  logic rx_i,   // Asynchronous.
    output logic rts_no  // Low while software listens and there is room for a byte.
);
  kt_uart_regs_pkg::kt_uart_regs__in_t hw_in;
  kt_uart_regs_pkg::kt_uart_regs__out_t hw_out;
  logic [15:0] divisor, tx_wait_q, rx_wait_q;
  logic [3:0] tx_bits_q, rx_bits_q;  // Left of the frame.
  logic [7:0] tx_q, rx_q;
  logic [8:0] received_q;
  logic [1:0] line_q;
  logic arrived, broken_q;  // The line has been low since a break.

  kt_uart_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign divisor = hw_out.divisor.cycles.value != 0 ? hw_out.divisor.cycles.value : Divisor;
  assign arrived = rx_bits_q == 1 && rx_wait_q == 0 && (line_q[1] || rx_q == 0);
  assign rts_no = irq_o || !hw_out.control.listen.value;

  always_comb begin
    hw_in.status.ready.next = tx_bits_q == 0;
    hw_in.status.received.next = irq_o;
    hw_in.status.overrun.hwset = arrived && irq_o && !hw_out.receive.data.swacc;
    {hw_in.receive.line_break.next, hw_in.receive.data.next} = received_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {tx_bits_q, tx_wait_q, tx_q, tx_o} <= {4'd0, 16'd0, 8'd0, 1'b1};
    end else if (tx_bits_q == 0) begin
      if (hw_out.transmit.data.swmod) begin
        {tx_bits_q, tx_wait_q, tx_q, tx_o} <= {4'd10, divisor - 1'b1, req_i.data[7:0], 1'b0};
      end
    end else if (tx_wait_q != 0) begin
      tx_wait_q <= tx_wait_q - 1'b1;
    end else begin
      {tx_bits_q, tx_wait_q, tx_q, tx_o} <= {tx_bits_q - 1'b1, divisor - 1'b1, 1'b1, tx_q};
    end
  end

  // Each bit is sampled in its middle. A start bit that is gone by then was a glitch.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {rx_bits_q, rx_wait_q, rx_q, received_q, irq_o, broken_q} <= '0;
      line_q <= '1;
    end else begin
      line_q <= {line_q[0], rx_i};
      if (rx_bits_q == 0) begin
        if (!line_q[1] && !broken_q) {rx_bits_q, rx_wait_q} <= {4'd10, (divisor >> 1) - 1'b1};
      end else if (rx_wait_q != 0) begin
        rx_wait_q <= rx_wait_q - 1'b1;
      end else begin
        rx_bits_q <= rx_bits_q == 10 && line_q[1] ? '0 : rx_bits_q - 1'b1;
        {rx_wait_q, rx_q} <= {divisor - 1'b1, line_q[1], rx_q[7:1]};
      end
      broken_q <= (broken_q || arrived) && !line_q[1];
      if (arrived) {irq_o, received_q} <= {1'b1, !line_q[1], rx_q};
      else if (hw_out.receive.data.swacc) irq_o <= 1'b0;
    end
  end
endmodule
