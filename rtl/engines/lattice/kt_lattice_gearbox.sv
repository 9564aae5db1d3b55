// A queue of bits, which come and go in any numbers up to Bits.
module kt_lattice_gearbox
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Bits = 64
) (
    input logic clk_i,
    input logic clear_i,

    output logic              room_o,
    input  count_t            push_i,  // Zero unless there is room.
    input  logic   [Bits-1:0] tail_i,  // Zero beyond those bits.

    output count_t            count_o,
    output logic   [Bits-1:0] head_o,   // Zero beyond the count.
    input  logic              pop_i,
    input  count_t            wanted_i
);
  logic [2*Bits-1:0] bits_q, kept;
  count_t left;

  assign left = pop_i ? count_o - wanted_i : count_o;
  assign kept = pop_i ? bits_q >> wanted_i[6:0] : bits_q;
  assign room_o = 32'(left) <= Bits;
  assign head_o = bits_q[Bits-1:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {bits_q, count_o} <= '0;
    end else begin
      bits_q <= kept | (2 * Bits)'(push_i != 0 ? tail_i : '0) << left[6:0];
      count_o <= left + push_i;
    end
  end
endmodule
