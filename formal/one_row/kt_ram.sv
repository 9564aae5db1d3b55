// Takes the place of a RAM. It keeps the row that kt_any_row has picked, which starts as
// anything.
module kt_ram #(
    parameter  int unsigned Bytes       = 16,
    parameter  int unsigned Rows        = 256,
    localparam int unsigned AddressBits = $clog2(Rows)
) (
    input  logic                   clk_i,
    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_row_i,
    output logic [    8*Bytes-1:0] read_data_o,
    input  logic                   write_i,
    input  logic [AddressBits-1:0] write_row_i,
    input  logic [      Bytes-1:0] write_strobe_i,
    input  logic [    8*Bytes-1:0] write_data_i
);
  logic [8*Bytes-1:0] watched;

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= read_row_i == any.row ? watched : any.elsewhere_i;
    for (int i = 0; i < Bytes; i++) begin
      if (write_i && write_row_i == any.row && write_strobe_i[i]) begin
        watched[8*i+:8] <= write_data_i[8*i+:8];
      end
    end
  end
endmodule
