// The memory for byte strings, with a cursor that reads and one that writes.
module kt_lattice_buffer
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic        clk_i,
    input logic        wipe_i,
    input logic [11:0] wipe_row_i,

    input logic     start_i,    // Sets both cursors.
    input address_t start_at_i,

    input  logic           seek_i,
    input  address_t       seek_at_i,
    input  logic           next_i,     // Goes on by a word.
    output word_t          word_o,     // At the cursor, as it was before the last edge.
    output logic     [7:0] byte_o,

    input logic        write_i,
    input word_t       word_i,
    input byte_write_t byte_i
);
  localparam int unsigned Rows = BufferBytes / 16;

  typedef logic [$clog2(Rows)-1:0] row_t;

  address_t read_q, read_d, write_q, write_at;
  word_t [1:0] row, written;
  logic [15:0] strobe;

  always_comb begin
    if (wipe_i) read_d = '0;
    else if (start_i) read_d = start_at_i;
    else if (seek_i) read_d = seek_at_i;
    else read_d = next_i ? read_q + address_t'(8) : read_q;
  end

  always_ff @(posedge clk_i) begin
    read_q <= read_d;
    if (start_i || wipe_i) write_q <= read_d;
    else if (write_i) write_q <= write_q + address_t'(8);
  end

  assign word_o = row[read_q[3]];
  assign byte_o = word_o[8*read_q[2:0]+:8];
  assign write_at = byte_i.valid ? byte_i.at : write_q;
  assign strobe = (byte_i.valid ? 16'h01 : 16'hff) << write_at[3:0];
  assign written = byte_i.valid ? {16{byte_i.data}} : {2{word_i}};

  kt_ram #(
      .Bytes(16),
      .Rows(Rows)
  ) u_ram (
      .clk_i,
      .read_i(1'b1),
      .read_row_i(row_t'(read_d >> 4)),
      .read_data_o(row),
      .write_i(wipe_i || write_i || byte_i.valid),
      .write_row_i(wipe_i ? row_t'(32'(wipe_row_i) % Rows) : row_t'(write_at >> 4)),
      .write_strobe_i(wipe_i ? '1 : strobe),
      .write_data_i(wipe_i ? '0 : written)
  );
endmodule
