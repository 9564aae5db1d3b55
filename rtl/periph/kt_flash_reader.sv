// Reads words from SPI NOR flash with command 3Bh, in mode 0, at half the clock's rate. The command
// and the address go out on MOSI. After eight dummy clocks, data comes in on MISO and MOSI together.
module kt_flash_reader (
    input logic clk_i,
    input logic rst_ni,

    input  logic        run_i,      // Words come for as long as this stays high.
    input  logic [23:0] address_i,  // Of the first.
    output logic        valid_o,
    output logic [31:0] word_o,
    output logic        selected_o,

    output kt_io_pkg::spi_pins_t       pins_o,
    output logic                       mosi_enable_o,
    input  logic                 [1:0] lines_i         // MISO has the higher bit of each pair.
);
  localparam logic [7:0] ReadDualOutput = 8'h3b;

  // Where each part of a frame begins in a count of clocks, which goes round the last 16 for a word.
  localparam logic [5:0] Command = 6'd8, Dummy = 6'd40, Data = 6'd48;

  logic [31:0] shift_q;
  logic [5:0] clock_q;
  logic sck_q, mosi_q;

  assign word_o = {<<8{shift_q}};
  assign pins_o = '{cs_n: {1'b1, !selected_o}, sck: sck_q, mosi: mosi_q};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {selected_o, sck_q, mosi_q, mosi_enable_o, valid_o, clock_q, shift_q} <= '0;
    end else if (!run_i) begin
      {selected_o, sck_q, mosi_q, mosi_enable_o, valid_o} <= '0;
    end else if (!selected_o) begin
      {selected_o, mosi_enable_o, mosi_q} <= {2'b11, ReadDualOutput[7]};
      {clock_q, shift_q} <= {Command, ReadDualOutput, address_i};
    end else if (!sck_q) begin
      sck_q <= 1'b1;
      shift_q <= mosi_enable_o ? shift_q << 1 : {shift_q[29:0], lines_i};
      {valid_o, clock_q} <= clock_q == '1 ? {1'b1, Data} : {1'b0, clock_q + 1'b1};
    end else begin
      {sck_q, valid_o} <= '0;
      {mosi_enable_o, mosi_q} <= clock_q < Dummy ? {1'b1, shift_q[31]} : '0;
    end
  end
endmodule
