// HintBitPack (FIPS 204, Algorithm 20), over zeros in the buffer. It runs only for a signature that
// is about to be given out, so its time tells nothing more.
module kt_lattice_hint_encoder
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic       clk_i,
    input logic       run_i,
    input logic [6:0] omega_i,

    input  logic       valid_i,
    output logic       ready_o,
    input  logic [7:0] marks_i,

    output byte_write_t write_o
);
  logic [7:0] seen_q, pending;
  logic [6:0] count_q, offset;
  logic [2:0] poly_q, lowest;
  logic [4:0] byte_q;

  assign pending = marks_i & ~seen_q;
  assign ready_o = pending == 0;
  assign offset = ready_o ? omega_i + 7'(poly_q) : count_q;

  always_comb begin
    lowest = '0;
    for (int i = 7; i >= 0; i--) if (pending[i]) lowest = 3'(i);

    write_o.valid = valid_i && (!ready_o || byte_q == 31);
    write_o.at = address_t'(HintsAt) + address_t'(offset);
    write_o.data = ready_o ? 8'(count_q) : {byte_q, lowest};
  end

  always_ff @(posedge clk_i) begin
    if (!run_i) {seen_q, count_q, poly_q, byte_q} <= '0;
    else if (valid_i && ready_o) {seen_q, poly_q, byte_q} <= {8'b0, {poly_q, byte_q} + 1'b1};
    else if (valid_i) {seen_q, count_q} <= {seen_q | 8'd1 << lowest, count_q + 1'b1};
  end
endmodule
