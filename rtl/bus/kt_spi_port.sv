// An SPI peripheral's pins, as bytes: mode 0 or 3, highest bit first. It samples the pins with
// clk_i, which must be at least four times as fast as sclk_i.
module kt_spi_port (
    input logic clk_i,
    input logic rst_ni,

    input  logic sclk_i,
    input  logic cs_ni,
    input  logic mosi_i,
    output logic miso_o,

    output logic       selected_o,
    output logic       valid_o,     // A byte has arrived.
    output logic [7:0] byte_o,
    input  logic [7:0] reply_i,     // Goes out next. Read between frames and with valid_o.
    output logic       end_o,       // The frame has ended,
    output logic       mid_byte_o   // and not on a byte's boundary.
);
  // Two stages synchronise each pin. A third shows its edges.
  logic [2:0] sclk_q, selected_q;
  logic [1:0] mosi_q;
  logic [2:0] bits_q;
  logic [7:0] shift_q;
  logic sample;

  assign selected_o = selected_q[1];
  assign sample = selected_o && sclk_q[1] && !sclk_q[2];
  assign valid_o = sample && bits_q == 7;
  assign byte_o = {shift_q[6:0], mosi_q[1]};
  assign end_o = selected_q[2] && !selected_o;
  assign mid_byte_o = bits_q != 0;

  // MISO moves on once the rising edge has been seen. The falling edge would be seen too late.
  assign miso_o = shift_q[7];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {sclk_q, selected_q, mosi_q, bits_q, shift_q} <= '0;
    end else begin
      sclk_q <= {sclk_q[1:0], sclk_i};
      selected_q <= {selected_q[1:0], !cs_ni};
      mosi_q <= {mosi_q[0], mosi_i};

      if (!selected_o) bits_q <= '0;
      else if (sample) bits_q <= bits_q + 1'b1;

      if (!selected_o || valid_o) shift_q <= reply_i;
      else if (sample) shift_q <= byte_o;
    end
  end
endmodule
