// Has kt_ulx3s's ports and one of each of its cells. It echoes the UART, and shows the sum of
// each of the RAM's first 200 bytes times its address. The last LED is a ring's sample.
module tiny_board (
    input  logic       clk_i,
    input  logic       reset_i,
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [4:0] leds_o
);
  logic clk, locked, unused_simulated;
  logic [11:0] row_q, read_row_q;
  logic [7:0] stored;
  logic [19:0] sum_q;

  kt_ecp5_pll pll (
      .clk_i,
      .clk_o(clk),
      .locked_o(locked)
  );

  kt_ram #(
      .Bytes(1),
      .Rows(4096)
  ) ram (
      .clk_i(clk),
      .read_i(1'b1),
      .read_row_i(row_q),
      .read_data_o(stored),
      .write_i(reset_i),
      .write_row_i(read_row_q),
      .write_strobe_i(1'b1),
      .write_data_i(sum_q[7:0])
  );

  kt_ring_oscillator ring (
      .clk_i(clk),
      .enable_i(locked),
      .sample_o(leds_o[4]),
      .simulated_o(unused_simulated)
  );

  always_ff @(posedge clk) begin
    if (row_q < 200) row_q <= row_q + 1'b1;
    {read_row_q, uart_tx_o} <= {row_q, uart_rx_i};
    if (read_row_q < 200) sum_q <= sum_q + 20'(stored) * 20'(read_row_q);
  end

  assign leds_o[3:0] = sum_q[19:16] ^ sum_q[15:12] ^ sum_q[11:8] ^ sum_q[7:4] ^ sum_q[3:0];
endmodule
