// A RAM, and a register for its data, behind a clock gate.
module gated_ram (
    input  logic        clk_i,
    input  logic        enable_i,
    input  logic        write_i,
    input  logic [ 8:0] read_row_i,
    input  logic [ 8:0] write_row_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic clk;
  logic [15:0] data;

  kt_clock_gate u_gate (
      .clk_i,
      .enable_i,
      .clk_o(clk)
  );

  kt_ram #(
      .Bytes(2),
      .Rows(500)
  ) u_ram (
      .clk_i(clk),
      .read_i(!write_i),
      .read_row_i,
      .read_data_o(data),
      .write_i,
      .write_row_i,
      .write_strobe_i('1),
      .write_data_i(data_i)
  );

  always_ff @(posedge clk) data_o <= data;
endmodule
