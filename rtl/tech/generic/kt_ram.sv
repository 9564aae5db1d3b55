// A synchronous RAM with one read port and one write port. FPGA tools infer block RAM from it.
module kt_ram #(
    parameter  int unsigned Bytes       = 4,            // In a row.
    parameter  int unsigned Rows        = 256,
    localparam int unsigned AddressBits = $clog2(Rows)
) (
    input logic clk_i,

    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_row_i,
    output logic [    8*Bytes-1:0] read_data_o, // From the next edge until the next read.

    input logic                   write_i,         // A read on the same edge gets the old row.
    input logic [AddressBits-1:0] write_row_i,
    input logic [      Bytes-1:0] write_strobe_i,
    input logic [    8*Bytes-1:0] write_data_i
);
  logic [8*Bytes-1:0] rows[Rows];

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= rows[read_row_i];
    if (write_i) begin
      for (int i = 0; i < Bytes; i++) begin
        if (write_strobe_i[i]) rows[write_row_i][8*i+:8] <= write_data_i[8*i+:8];
      end
    end
  end
endmodule
