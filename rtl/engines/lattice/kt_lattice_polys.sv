// A memory of polynomials that reads two rows in a cycle and writes two.
//
// It has two banks. A butterfly's rows, r and r + half or 2r and 2r + 1, are in different ones, and
// so are equal rows of two slots that differ in bit 3.
module kt_lattice_polys
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes = 16,    // Coefficients in a row.
    parameter int unsigned Slots = 8,
    parameter int unsigned Group = Lanes  // Coefficients in a write.
) (
    input logic        clk_i,
    input logic        wipe_i,
    input logic [11:0] wipe_row_i,

    input  place_t       [1:0]            read_i,
    output coefficient_t [1:0][Lanes-1:0] read_o,   // From the next edge until the next read.
    input  place_t       [1:0]            write_i,
    input  coefficient_t [1:0][Group-1:0] data_i
);
  localparam int unsigned Half = 128 / Lanes;
  localparam int unsigned Rows = Slots * Half;

  typedef logic [$clog2(Rows)-1:0] row_t;

  function automatic logic bank(place_t place);
    return place.slot[3] ^ place.first[7] ^ place.first[$clog2(Lanes)];
  endfunction

  function automatic row_t row(place_t place);
    return row_t'({place.slot, place.first} >> $clog2(2 * Lanes));
  endfunction

  logic [1:0] bank_q;
  coefficient_t [Lanes-1:0] rows[2];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 2; i++) if (read_i[i].valid || wipe_i) bank_q[i] <= bank(read_i[i]);
  end

  assign read_o = {rows[bank_q[1]], rows[bank_q[0]]};

  for (genvar b = 0; b < 2; b++) begin : g_bank
    logic reader, writer;
    place_t read, write;
    logic [3*Lanes-1:0] strobe;
    logic [Lanes-1:0][23:0] written, stored;
    logic [Lanes-1:0] unused_padding;

    assign reader = read_i[1].valid && bank(read_i[1]) == b;
    assign writer = write_i[1].valid && bank(write_i[1]) == b;
    assign read = read_i[reader];
    assign write = write_i[writer];
    assign strobe = (3 * Lanes)'({3 * Group{1'b1}}) << 3 * (32'(write.first) % Lanes & -Group);

    for (genvar i = 0; i < Lanes; i++) begin : g_lane
      assign written[i] = wipe_i ? '0 : 24'(data_i[writer][i%Group]);
      assign {unused_padding[i], rows[b][i]} = stored[i];
    end

    kt_ram #(
        .Bytes(3 * Lanes),
        .Rows(Rows)
    ) u_ram (
        .clk_i,
        .read_i(wipe_i || read.valid && bank(read) == b),
        .read_row_i(wipe_i ? '0 : row(read)),
        .read_data_o(stored),
        .write_i(wipe_i ? 32'(wipe_row_i) < Rows : write.valid && bank(write) == b),
        .write_row_i(wipe_i ? row_t'(wipe_row_i) : row(write)),
        .write_strobe_i(wipe_i ? '1 : strobe),
        .write_data_i(written)
    );
  end
endmodule
