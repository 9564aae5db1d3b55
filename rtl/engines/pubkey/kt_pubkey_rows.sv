// The register file: two copies of one RAM, so that an instruction can read two rows.
module kt_pubkey_rows
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
(
    input logic clk_i,

    input  logic    read_i,
    input  row_t    a_row_i,
    input  row_t    b_row_i,
    output number_t a_o,      // With b_o, from the next edge until the next read.
    output number_t b_o,

    // One of these at a time writes to write_row_i, but clear_i wins.
    input row_t      write_row_i,
    input logic      clear_i,
    input logic      write_product_i,
    input number_t   product_i,
    input logic      write_result_i,
    input number_t   result_i,
    input logic      write_byte_i,
    input byte_t     byte_i,
    input position_t position_i
);
  localparam int unsigned Bytes = Width / 8;

  logic [Bytes-1:0] strobe;
  number_t data;

  always_comb begin
    strobe = '1;
    if (clear_i) data = '0;
    else if (write_product_i) data = product_i;
    else if (write_result_i) data = result_i;
    else {strobe, data} = {Bytes'(1) << position_i, {Bytes{byte_i}}};
  end

  number_t outputs[2];

  for (genvar i = 0; i < 2; i++) begin : gen_copy
    kt_ram #(
        .Bytes(Bytes),
        .Rows(Rows)
    ) u_ram (
        .clk_i,
        .read_i,
        .read_row_i(i == 0 ? a_row_i : b_row_i),
        .read_data_o(outputs[i]),
        .write_i(clear_i || write_product_i || write_result_i || write_byte_i),
        .write_row_i,
        .write_strobe_i(strobe),
        .write_data_i(data)
    );
  end

  assign a_o = outputs[0];
  assign b_o = outputs[1];
endmodule
