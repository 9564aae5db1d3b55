// SampleInBall (FIPS 204, Algorithm 29), in 256 bytes of the buffer: 0x01 is 1, and 0x10 is -1.
module kt_lattice_ball
  import kt_lattice_pkg::*;
(
    input logic           clk_i,
    input logic           run_i,
    input logic     [6:0] tau_i,
    input address_t       base_i,

    output count_t wanted_o,
    output logic   ready_o,
    input  logic   valid_i,
    input  word_t  bits_i,

    output address_t          read_at_o,
    input  logic        [7:0] byte_i,
    output byte_write_t       write_o,
    output logic              done_o
);
  word_t signs_q;
  logic [8:0] i_q;
  logic [7:0] j;
  logic signed_q, copying_q, same_q, accepts;

  assign j = bits_i[7:0];
  assign wanted_o = signed_q ? 8 : 64;
  assign ready_o = !copying_q;
  assign done_o = i_q[8];
  assign accepts = valid_i && signed_q && j <= i_q[7:0] && !done_o;
  assign read_at_o = base_i + address_t'(j);

  // c[j] is read as its sign overwrites it, and goes to c[i] in the next cycle.
  always_comb begin
    if (copying_q) write_o = {!same_q, base_i + address_t'(i_q), byte_i};
    else write_o = {accepts, read_at_o, signs_q[0] ? 8'h10 : 8'h01};
  end

  always_ff @(posedge clk_i) begin
    {copying_q, same_q} <= {run_i && accepts, j == i_q[7:0]};
    if (!run_i) {signs_q, signed_q, i_q} <= {65'b0, 9'd256 - 9'(tau_i)};
    else if (valid_i && !signed_q) {signs_q, signed_q} <= {bits_i, 1'b1};
    else if (copying_q) {signs_q, i_q} <= {signs_q >> 1, i_q + 1'b1};
  end
endmodule
