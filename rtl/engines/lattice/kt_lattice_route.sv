// Runs one move at a time: its source pushes bits into the gearbox, and its sink pops them.
//
// Only the sponge leaves bits there for the next move, so that a message's parts need no alignment.
module kt_lattice_route
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Group = 4,
    parameter int unsigned Bits  = 80
) (
    input logic clk_i,
    input logic wipe_i,

    input  logic         start_i,
    input  instruction_t instruction_i,
    output instruction_t move_o,         // While there is none, from Nothing to Nowhere.
    output logic         busy_o,

    input  logic            source_valid_i,
    input  logic [Bits-1:0] source_i,
    input  logic [     3:0] operand_bytes_i,
    input  logic            source_ends_i,    // An operand or a polynomial has ended.
    output logic            source_ready_o,

    output logic              sink_valid_o,
    output logic   [Bits-1:0] sink_o,
    output logic              sink_last_o,
    input  logic              sink_ready_i,
    input  count_t            ball_bits_i,
    input  logic              sink_ends_i
);
  count_t count, offered, wanted, group_bits;
  logic [3:0] bytes;
  logic room, sink_decides, endless, counted, drained_q, pushes, pops, ends;

  assign group_bits = count_t'(Group * move_o.width);
  assign bytes = move_o.bytes > 8 || endless ? 4'd8 : move_o.bytes[3:0];
  assign sink_decides = move_o.sink inside {SinkInbox, SinkBall, SinkHintDecoder};
  assign endless = sink_decides && move_o.source == SourceSponge;
  assign counted = !endless && !(move_o.source inside {SourceOperand, SourceOutbox});

  always_comb begin
    case (move_o.source)
      SourceOutbox: offered = group_bits;
      SourceOperand: offered = count_t'({operand_bytes_i, 3'b0});
      default: offered = count_t'({bytes, 3'b0});
    endcase
    case (move_o.sink)
      SinkInbox: wanted = group_bits;
      SinkBall: wanted = ball_bits_i;
      SinkHintEncoder: wanted = 8;
      default: wanted = 64;
    endcase
  end

  assign source_ready_o = busy_o && room && !drained_q;
  assign pushes = source_ready_o && source_valid_i;
  assign sink_last_o = move_o.last && drained_q && count <= 64;
  assign sink_valid_o = busy_o && (count >= wanted || sink_last_o);
  assign pops = sink_valid_o && sink_ready_i;

  // The rest of the bits are too few for the sink, once this cycle's have gone.
  logic settles;

  assign settles = drained_q && (pops ? 9'(count) < {wanted, 1'b0} : !sink_valid_o);
  assign ends = sink_decides ? sink_ends_i : move_o.last ? sink_last_o && pops : settles;

  kt_lattice_gearbox #(
      .Bits(Bits)
  ) u_gearbox (
      .clk_i,
      .clear_i(wipe_i || ends && (sink_decides || move_o.last)),
      .room_o(room),
      .push_i(pushes ? offered : '0),
      .tail_i(source_i),
      .count_o(count),
      .head_o(sink_o),
      .pop_i(pops),
      .wanted_i(wanted)
  );

  always_ff @(posedge clk_i) begin
    if (wipe_i || ends) begin
      {busy_o, drained_q, move_o} <= '0;
    end else if (start_i) begin
      {busy_o, move_o} <= {1'b1, instruction_i};
    end else begin
      if (pushes && counted) move_o.bytes <= move_o.bytes - 13'd8;
      if (counted ? pushes && move_o.bytes <= 8 : source_ends_i) drained_q <= 1'b1;
    end
  end
endmodule
