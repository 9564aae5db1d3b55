// kt_io with a wire for each pin, and a code bank that answers with its address.
module kt_io_bench
  import kt_io_pkg::*;
  import kt_mem_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mem_req_t fetch_req_i,
    output mem_rsp_t fetch_rsp_o,
    input  mem_req_t held_req_i,
    output mem_rsp_t held_rsp_o,
    output io_irq_t  irq_o,

    input  logic [   GpioPins-1:0] gpio_i,
    output logic [   GpioPins-1:0] gpio_o,
    output logic [   GpioPins-1:0] gpio_enable_o,
    output logic [PwmChannels-1:0] pwm_o,

    output logic spi_sclk,
    output logic spi_mosi,
    input  logic spi_miso,
    output logic spi_cs,
    output logic spi_other_cs,

    output logic flash_sclk,
    output logic flash_mosi,
    output logic flash_mosi_enable_o,
    input  logic flash_mosi_i,
    input  logic flash_miso,
    output logic flash_cs,
    output logic flash_other_cs,

    // A line is low if the controller, the target or a fault pulls it low.
    input  logic target_scl_i,
    input  logic target_sda_i,
    input  logic jam_scl_i,
    input  logic jam_sda_i,
    output logic scl_o,
    output logic sda_o
);
  io_out_t pins;
  logic unused_target;  // The SoC's tests drive the SPI target.

  assign unused_target = pins.target_miso;
  mem_req_t code_req;
  mem_rsp_t code_rsp_q;

  assign {gpio_enable_o, gpio_o, pwm_o} = {pins.gpio_enable, pins.gpio, pins.pwm};
  assign {spi_other_cs, spi_cs, spi_sclk, spi_mosi} = pins.spi;
  assign {flash_other_cs, flash_cs, flash_sclk, flash_mosi} = pins.flash;
  assign flash_mosi_enable_o = pins.flash_mosi_enable;
  assign scl_o = !pins.i2c_low.scl && target_scl_i && !jam_scl_i;
  assign sda_o = !pins.i2c_low.sda && target_sda_i && !jam_sda_i;

  always_ff @(posedge clk_i) code_rsp_q <= {code_req.valid, 1'b0, code_req.address};

  kt_io #(
      .CacheBytes(256)
  ) io (
      .clk_i,
      .rst_ni,
      .fetch_req_i,
      .fetch_rsp_o,
      .code_req_o(code_req),
      .code_rsp_i(code_rsp_q),
      .held_req_i,
      .held_rsp_o,
      .irq_o,
      .pins_i({3'b100, gpio_i, scl_o, sda_o, spi_miso, flash_miso, flash_mosi_i}),
      .pins_o(pins)
  );
endmodule
