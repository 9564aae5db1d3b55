// All that owns a pin, but for the UART: the flash, GPIO, SPI both ways, I2C and PWM. They share a
// clock that stops while none has work, and see the bus only through a register on that clock.
module kt_io
  import kt_io_pkg::*;
  import kt_mem_pkg::*;
  import kt_reg_pkg::*;
  import kt_soc_pkg::*;
#(
    parameter int unsigned CacheBytes = 4096
) (
    input logic clk_i,
    input logic rst_ni,

    // The core's fetches. Those that are not for the flash pass on to the code bank.
    input  mem_req_t fetch_req_i,
    output mem_rsp_t fetch_rsp_o,
    output mem_req_t code_req_o,
    input  mem_rsp_t code_rsp_i,

    input  mem_req_t held_req_i,
    output mem_rsp_t held_rsp_o,
    output io_irq_t  irq_o,

    input  io_in_t  pins_i,
    output io_out_t pins_o
);
  typedef enum int unsigned {
    Flash,
    Gpio,
    Spi,
    I2c,
    Pwm,
    SpiTarget,
    Pages
  } page_e;

  mem_req_t flash_fetch_req, flash_held_req;
  mem_rsp_t flash_fetch_rsp, flash_held_rsp;
  reg_req_t req_q, page_req[Pages];
  reg_rsp_t rsp, page_rsp[Pages];
  logic [Pages-1:0] needs_clock;
  logic [GpioPins-1:0] gpio;
  i2c_pins_t i2c;
  logic clk, targeted, fetch_in_flash, fetching_q, held_in_flash, whole_register, unused_enabled;

  kt_clock_gate gate (
      .clk_i,
      .enable_i(held_req_i.valid || needs_clock != '0 || targeted),
      .clk_o(clk)
  );

  kt_synchronizer #(
      .Bits(GpioPins + 3)
  ) synchronizer (
      .clk_i,
      .rst_ni,
      .in_i({!pins_i.target.cs_n, pins_i.gpio, pins_i.i2c}),
      .out_o({targeted, gpio, i2c})
  );

  assign fetch_in_flash = fetch_req_i.address[31:24] == FlashBase[31:24];
  assign held_in_flash = held_req_i.address[31:24] == FlashBase[31:24];
  assign whole_register = held_req_i.address[31:16] == IoBase[31:16] &&
      (!held_req_i.write || held_req_i.strobe == '1);

  always_comb begin
    {flash_fetch_req, code_req_o, flash_held_req} = {fetch_req_i, fetch_req_i, held_req_i};
    flash_fetch_req.valid &= fetch_in_flash;
    code_req_o.valid &= !fetch_in_flash;
    flash_held_req.valid &= held_in_flash;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) fetching_q <= 1'b0;
    else if (fetch_req_i.valid) fetching_q <= fetch_in_flash;
  end

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) begin
      req_q <= '0;
    end else if (held_req_i.valid && !held_in_flash && !req_q.valid) begin
      req_q <= '{
          valid: 1'b1,
          write: held_req_i.write,
          owner: kt_codes_pkg::owner_e'(held_req_i.privileged),
          address: whole_register ? held_req_i.address[15:0] : Nowhere,
          data: held_req_i.data
      };
    end else begin
      req_q.valid <= 1'b0;
    end
  end

  assign fetch_rsp_o = fetching_q ? flash_fetch_rsp : code_rsp_i;

  always_comb begin
    held_rsp_o = '{
        valid: req_q.valid,
        error: rsp.error != kt_codes_pkg::ErrorNone,
        data: rsp.data
    };
    if (held_in_flash) held_rsp_o = flash_held_rsp;
  end

  kt_reg_pages #(
      .Pages(Pages)
  ) pages (
      .req_i(req_q),
      .rsp_o(rsp),
      .page_req_o(page_req),
      .page_rsp_i(page_rsp)
  );

  kt_flash #(
      .CacheBytes(CacheBytes)
  ) flash (
      .clk_i,
      .gated_clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[Flash]),
      .fetch_req_i(flash_fetch_req),
      .fetch_rsp_o(flash_fetch_rsp),
      .fetching_i(fetching_q),
      .held_req_i(flash_held_req),
      .held_rsp_o(flash_held_rsp),
      .req_i(page_req[Flash]),
      .rsp_o(page_rsp[Flash]),
      .pins_o(pins_o.flash),
      .mosi_enable_o(pins_o.flash_mosi_enable),
      .mosi_i(pins_i.flash_mosi),
      .miso_i(pins_i.flash_miso)
  );

  kt_gpio gpio_port (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[Gpio]),
      .req_i(page_req[Gpio]),
      .rsp_o(page_rsp[Gpio]),
      .irq_o(irq_o.gpio),
      .pins_i(gpio),
      .pins_o(pins_o.gpio),
      .enable_o(pins_o.gpio_enable)
  );

  kt_spi spi_port (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[Spi]),
      .req_i(page_req[Spi]),
      .rsp_o(page_rsp[Spi]),
      .irq_o(irq_o.spi),
      .enabled_o(unused_enabled),
      .pins_o(pins_o.spi),
      .miso_i(pins_i.spi_miso)
  );

  kt_i2c i2c_port (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[I2c]),
      .req_i(page_req[I2c]),
      .rsp_o(page_rsp[I2c]),
      .irq_o(irq_o.i2c),
      .pins_i(i2c),
      .low_o(pins_o.i2c_low)
  );

  kt_pwm pwm_port (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[Pwm]),
      .req_i(page_req[Pwm]),
      .rsp_o(page_rsp[Pwm]),
      .irq_o(irq_o.pwm),
      .pins_o(pins_o.pwm)
  );

  kt_spi_target spi_target (
      .clk_i(clk),
      .rst_ni,
      .needs_clock_o(needs_clock[SpiTarget]),
      .req_i(page_req[SpiTarget]),
      .rsp_o(page_rsp[SpiTarget]),
      .irq_o(irq_o.spi_target),
      .pins_i(pins_i.target),
      .miso_o(pins_o.target_miso)
  );
endmodule
