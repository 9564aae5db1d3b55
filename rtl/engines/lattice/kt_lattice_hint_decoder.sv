// HintBitUnpack (FIPS 204, Algorithm 21), into a bit for each coefficient, over zeros in the buffer.
module kt_lattice_hint_decoder
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic     clk_i,
    input logic     run_i,
    input set_t     traits_i,
    input address_t base_i,

    output address_t          read_at_o,
    input  logic        [7:0] byte_i,
    output byte_write_t       write_o,
    output logic              fails_o,
    output logic              done_o
);
  logic fetched_q;  // A byte takes two cycles.
  logic limited_q, follows_q;
  logic [3:0] poly_q;
  logic [7:0] index_q, limit_q, previous_q, marks_q, marks, offset;
  logic padding, at_limit, at_position, malformed;

  assign padding = poly_q == traits_i.k;
  assign at_limit = !padding && !limited_q;
  assign at_position = limited_q && index_q < limit_q;
  assign offset = at_limit ? 8'(traits_i.omega) + 8'(poly_q) : index_q;
  assign read_at_o = address_t'(HintsAt) + address_t'(offset);

  assign marks = 8'd1 << byte_i[2:0] | (follows_q && byte_i[7:3] == previous_q[7:3] ? marks_q : '0);
  assign write_o = {fetched_q && at_position, base_i + address_t'({poly_q, byte_i[7:3]}), marks};

  always_comb begin
    if (at_limit) malformed = byte_i < index_q || byte_i > 8'(traits_i.omega);
    else if (at_position) malformed = follows_q && byte_i <= previous_q;
    else malformed = padding && index_q < 8'(traits_i.omega) && byte_i != 0;
  end

  assign fails_o = fetched_q && malformed;
  assign done_o = fails_o || fetched_q && padding && index_q == 8'(traits_i.omega);

  always_ff @(posedge clk_i) begin
    fetched_q <= run_i && !fetched_q;
    if (!run_i) begin
      {limited_q, follows_q, poly_q, index_q, limit_q, previous_q, marks_q} <= '0;
    end else if (fetched_q) begin
      if (at_limit) {limited_q, follows_q, limit_q} <= {2'b10, byte_i};
      else if (at_position) {follows_q, previous_q, marks_q} <= {1'b1, byte_i, marks};
      else if (!padding) {limited_q, poly_q} <= {1'b0, poly_q + 1'b1};
      if (at_position || padding) index_q <= index_q + 1'b1;
    end
  end
endmodule
