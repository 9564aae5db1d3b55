// Applies the loop's index to an instruction, and says when it may begin: once its unit is free,
// and the other units are done with the polynomials that it needs.
module kt_lattice_issue
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic clk_i,

    input  instruction_t        instruction_i,
    input  logic         [ 2:0] index_i,
    input  logic         [13:0] nonce_i,
    input  logic                failed_i,
    output instruction_t        instruction_o,

    input  logic       valid_i,
    input  logic       moving_i,
    input  logic       computing_i,
    input  logic [3:0] matrix_rows_i,
    input  logic [3:0] k_i,
    output logic       move_o,
    output logic       compute_o
);
  // The polynomials through which the mover and the lanes talk.
  typedef struct packed {
    logic outbox;
    logic [InboxSlots-1:0] inbox;
  } boxes_t;

  function automatic poly_t indexed(poly_t poly);
    return {poly.memory, poly.slot[5:3], poly.slot[2:0] + (poly.indexed ? index_i : '0), 1'b0};
  endfunction

  function automatic logic [InboxSlots-1:0] in_inbox(poly_t poly);
    return InboxSlots'(poly.memory == MemoryInbox) << poly.slot[2:0];
  endfunction

  logic [2:0] strides;

  assign strides = instruction_i.indexed ? index_i : 3'(instruction_i.by_verdict && failed_i);

  always_comb begin
    instruction_o = instruction_i;
    instruction_o.d = indexed(instruction_i.d);
    instruction_o.x = indexed(instruction_i.x);
    instruction_o.y = indexed(instruction_i.y);
    instruction_o.address += instruction_i.bytes[12:3] * 10'(strides);
    if (instruction_i.source == SourceNonce) instruction_o.value = 23'(nonce_i);
  end

  boxes_t needs, mover_has_q, lanes_have_q;
  logic moves, has_matrix;

  assign moves = instruction_i.op == OpMove;

  always_comb begin
    needs.outbox = instruction_i.source == SourceOutbox || instruction_i.show;
    needs.inbox = in_inbox(instruction_o.d) | in_inbox(instruction_o.x) | in_inbox(instruction_o.y);
    if (instruction_i.op == OpDot && needs.inbox != 0) needs.inbox |= 'h0f;  // ML-KEM's key.

    case (instruction_i.x.memory)
      MemoryRow: has_matrix = matrix_rows_i > 4'(instruction_o.x.slot);
      MemoryColumn: has_matrix = matrix_rows_i == k_i;
      default: has_matrix = 1'b1;
    endcase
  end

  assign move_o = valid_i && moves && !moving_i && !(computing_i && (needs & lanes_have_q) != 0);
  assign compute_o = valid_i && !moves && !computing_i && has_matrix &&
      !(moving_i && (needs & mover_has_q) != 0);

  always_ff @(posedge clk_i) begin
    if (move_o) mover_has_q <= needs;
    if (compute_o) lanes_have_q <= needs;
  end
endmodule
