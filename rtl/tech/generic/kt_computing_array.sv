// An SRAM whose bit lines compute: it reads a row, its complement, or the AND, OR or XOR of two
// rows, and writes one row, in each cycle. A chip may put an array of Recryptor's 10-transistor
// cells here. This form keeps the rows twice in plain RAM, which an FPGA has.
module kt_computing_array
  import kt_codes_pkg::*;
#(
    parameter  int unsigned Bytes       = 64,           // In a row.
    parameter  int unsigned Rows        = 128,
    localparam int unsigned AddressBits = $clog2(Rows)
) (
    input logic clk_i,

    input  logic                                         read_i,
    input  csram_source_e                                logic_i,  // From `row` to `xor`.
    input  logic          [        1:0][AddressBits-1:0] rows_i,
    output logic          [8*Bytes-1:0]                  first_o,  // Both only in the next cycle.
    output logic          [8*Bytes-1:0]                  result_o,

    input logic                   write_i,         // A read on the same edge gets the new row.
    input logic [AddressBits-1:0] write_row_i,
    input logic [      Bytes-1:0] write_strobe_i,
    input logic [    8*Bytes-1:0] write_data_i
);
  logic [Bytes-1:0][7:0] rows[2], written_q;
  logic [Bytes-1:0] strobe_q;
  csram_source_e logic_q;

  always_ff @(posedge clk_i)
    {logic_q, strobe_q, written_q} <= {
      logic_i, write_strobe_i, write_data_i
    };

  for (genvar port = 0; port < 2; port++) begin : g_port
    logic [Bytes-1:0][7:0] stored;
    logic stale_q;

    kt_ram #(
        .Bytes(Bytes),
        .Rows(Rows)
    ) ram (
        .clk_i,
        .read_i,
        .read_row_i(rows_i[port]),
        .read_data_o(stored),
        .write_i,
        .write_row_i,
        .write_strobe_i,
        .write_data_i
    );

    always_ff @(posedge clk_i) stale_q <= write_i && write_row_i == rows_i[port];

    always_comb begin
      rows[port] = stored;
      if (stale_q) for (int i = 0; i < Bytes; i++) if (strobe_q[i]) rows[port][i] = written_q[i];
    end
  end

  assign first_o = rows[0];

  always_comb begin
    case (logic_q)
      CsramSourceNot: result_o = ~rows[0];
      CsramSourceAnd: result_o = rows[0] & rows[1];
      CsramSourceOr: result_o = rows[0] | rows[1];
      CsramSourceXor: result_o = rows[0] ^ rows[1];
      default: result_o = rows[0];
    endcase
  end
endmodule
