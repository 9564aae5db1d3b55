// General-purpose pins, with an interrupt on chosen edges.
module kt_gpio
  import kt_io_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,

    input  logic [GpioPins-1:0] pins_i,   // Synchronous.
    output logic [GpioPins-1:0] pins_o,
    output logic [GpioPins-1:0] enable_o
);
  kt_gpio_regs_pkg::kt_gpio_regs__in_t hw_in;
  kt_gpio_regs_pkg::kt_gpio_regs__out_t hw_out;
  logic [GpioPins-1:0] level_q, events_q, rose, fell, mask, written;

  kt_gpio_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign hw_in.levels.pins.next = level_q;
  assign hw_in.events.pins.next = events_q;
  assign enable_o = hw_out.direction.pins.value;
  assign irq_o = events_q != '0;
  assign needs_clock_o = pins_i != level_q;

  assign {mask, written} = req_i.data;
  assign rose = pins_i & ~level_q & hw_out.watch.rising.value;
  assign fell = ~pins_i & level_q & hw_out.watch.falling.value;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {level_q, events_q, pins_o} <= '0;
    end else begin
      level_q <= pins_i;
      events_q <= (hw_out.events.pins.swacc ? '0 : events_q) | rose | fell;
      if (hw_out.drive.pins.swmod) pins_o <= pins_o & ~mask | written & mask;
    end
  end
endmodule
