// The pins of the flash, GPIO, SPI, I2C and PWM. Pads are the integrator's.
package kt_io_pkg;
  localparam int unsigned GpioPins = 16;
  localparam int unsigned PwmChannels = 4;

  typedef struct packed {
    logic [1:0] cs_n;
    logic sck;
    logic mosi;
  } spi_pins_t;

  // From a host that is the SPI controller.
  typedef struct packed {logic cs_n, sck, mosi;} target_pins_t;

  typedef struct packed {
    logic scl;
    logic sda;
  } i2c_pins_t;

  typedef struct packed {
    logic target_miso;
    logic [GpioPins-1:0] gpio_enable;  // The pad drives its bit of gpio.
    logic [GpioPins-1:0] gpio;
    logic [PwmChannels-1:0] pwm;
    i2c_pins_t i2c_low;  // Open drain: the pad pulls its line low.
    spi_pins_t spi;
    logic flash_mosi_enable;  // The pad drives MOSI. Otherwise the flash may.
    spi_pins_t flash;  // The flash is on cs_n[0].
  } io_out_t;

  typedef struct packed {
    target_pins_t target;  // Asynchronous, as are gpio and i2c.
    logic [GpioPins-1:0] gpio;
    i2c_pins_t i2c;
    logic spi_miso;  // Sampled on the clock edge that moves sck, as are the flash's two.
    logic flash_miso;
    logic flash_mosi;
  } io_in_t;

  typedef struct packed {logic spi_target, pwm, i2c, spi, gpio;} io_irq_t;

  localparam spi_pins_t SpiIdle = '{cs_n: '1, default: '0};
  localparam io_out_t IoIdle = '{spi: SpiIdle, flash: SpiIdle, default: '0};
endpackage
