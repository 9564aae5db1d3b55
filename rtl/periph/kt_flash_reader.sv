// Reads words from SPI NOR flash with command 03h, in mode 0, at half the clock's rate.
module kt_flash_reader (
    input logic clk_i,
    input logic rst_ni,

    input  logic        run_i,      // Words come for as long as this stays high.
    input  logic [23:0] address_i,  // Of the first.
    output logic        valid_o,
    output logic [31:0] word_o,
    output logic        selected_o,

    output kt_io_pkg::spi_pins_t pins_o,
    input  logic                 miso_i
);
  localparam logic [7:0] ReadData = 8'h03;

  logic [31:0] shift_q;
  logic [4:0] bit_q;
  logic sck_q, mosi_q, addressed_q;

  assign word_o = {<<8{shift_q}};
  assign pins_o = '{cs_n: {1'b1, !selected_o}, sck: sck_q, mosi: mosi_q};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {selected_o, sck_q, mosi_q, addressed_q, valid_o, bit_q, shift_q} <= '0;
    end else if (!run_i) begin
      {selected_o, sck_q, mosi_q, addressed_q, valid_o, bit_q} <= '0;
    end else if (!selected_o) begin
      {selected_o, mosi_q, shift_q} <= {1'b1, ReadData[7], ReadData, address_i};
    end else if (!sck_q) begin
      {sck_q, shift_q, bit_q} <= {1'b1, shift_q[30:0], miso_i, bit_q + 1'b1};
      if (bit_q == '1) {addressed_q, valid_o} <= {1'b1, addressed_q};
    end else begin
      {sck_q, mosi_q, valid_o} <= {1'b0, shift_q[31] && !addressed_q, 1'b0};
    end
  end
endmodule
