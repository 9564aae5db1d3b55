// An SPI controller: a byte at a time, in all four modes. Software holds the chip selects.
module kt_spi (
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,
    output logic                 enabled_o,

    output kt_io_pkg::spi_pins_t pins_o,
    input  logic                 miso_i
);
  // A byte has 16 edges, and half a bit after the last for the target's hold time.
  localparam logic [4:0] Halves = 5'd17;

  kt_spi_regs_pkg::kt_spi_regs__in_t hw_in;
  kt_spi_regs_pkg::kt_spi_regs__out_t hw_out;
  logic [15:0] half_bit, wait_q;
  logic [4:0] halves_q;  // Left of the byte. An odd number ends in a bit's first edge.
  logic [7:0] shift_q;
  logic sck_q, mosi_q, busy, written, sampling, cpol;

  kt_spi_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign enabled_o = hw_out.control.enable.value;
  assign cpol = hw_out.control.cpol.value;
  assign half_bit = hw_out.control.half_bit.value;
  assign written = hw_out.transmit.data.swmod;
  assign busy = halves_q != 0;
  assign sampling = halves_q[0] != hw_out.control.cpha.value;

  assign pins_o = '{cs_n: ~hw_out.select.chips.value, sck: sck_q, mosi: mosi_q};
  assign needs_clock_o = busy || sck_q != cpol;

  always_comb begin
    hw_in.status.busy.next = busy;
    hw_in.status.received.next = irq_o;
    hw_in.status.refused.hwset = written && (busy || !enabled_o);
    hw_in.receive.data.next = shift_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {halves_q, wait_q, shift_q, sck_q, mosi_q, irq_o} <= '0;
    end else if (!busy) begin
      sck_q <= cpol;
      if (hw_out.receive.data.swacc) irq_o <= 1'b0;
      if (written && enabled_o) begin
        {halves_q, wait_q, irq_o} <= {Halves, half_bit, 1'b0};
        {shift_q, mosi_q} <= {req_i.data[7:0], req_i.data[7]};
      end
    end else if (wait_q != 0) begin
      wait_q <= wait_q - 1'b1;
    end else if (halves_q == 1) begin
      {halves_q, irq_o} <= {5'd0, 1'b1};
    end else begin
      {halves_q, wait_q, sck_q} <= {halves_q - 1'b1, half_bit, !sck_q};
      if (sampling) shift_q <= {shift_q[6:0], miso_i};
      else mosi_q <= shift_q[7];
    end
  end
endmodule
