// All that deals in bits and bytes: the sources and the sinks of moves, and the verdict of their
// checks.
module kt_lattice_mover
  import kt_engine_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes  = 16,
    parameter int unsigned Group  = 4,
    parameter int unsigned Rounds = 2
) (
    input logic        clk_i,
    input logic        wipe_i,
    input logic [11:0] wipe_row_i,
    input set_t        traits_i,

    input  logic         start_i,
    input  instruction_t instruction_i,
    output logic         busy_o,
    input  logic         reset_verdict_i,
    output logic         failed_o,

    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  beat_t  in_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o,

    output logic                     seed_o,
    output word_t                    word_o,
    output place_t                   inbox_write_o,
    output coefficient_t [Group-1:0] inbox_o,
    output place_t                   outbox_read_o,
    input  coefficient_t [Lanes-1:0] outbox_i
);
  localparam int unsigned Bits = Group * FieldBits > 64 ? Group * FieldBits : 64;

  instruction_t move;
  logic [Bits-1:0] source, sink;
  logic source_valid, source_ready, source_ends, sink_valid, sink_ready, sink_last, sink_ends;
  logic [3:0] operand_bytes;
  count_t ball_bits;

  kt_lattice_route #(
      .Group(Group),
      .Bits(Bits)
  ) u_route (
      .clk_i,
      .wipe_i,
      .start_i,
      .instruction_i,
      .move_o(move),
      .busy_o,
      .source_valid_i(source_valid),
      .source_i(source),
      .operand_bytes_i(operand_bytes),
      .source_ends_i(source_ends),
      .source_ready_o(source_ready),
      .sink_valid_o(sink_valid),
      .sink_o(sink),
      .sink_last_o(sink_last),
      .sink_ready_i(sink_ready),
      .ball_bits_i(ball_bits),
      .sink_ends_i(sink_ends)
  );

  assign word_o = word_t'(sink);
  assign seed_o = sink_valid && move.sink == SinkMatrix;

  word_t input_word, squeezed, stored;
  logic [Group*FieldBits-1:0] packed_bits;
  logic input_last, output_ready, sponge_valid, sponge_ready, encoder_ready, ball_ready;
  logic packer_valid, packer_fails, packer_done, unpacker_fails, unpacker_done, next_marks;
  logic ball_done, decoder_fails, decoder_done, compares, differs, next_word;
  address_t base, ball_at, decoder_at;
  byte_write_t ball_write, encoder_write, decoder_write, byte_write;
  logic [7:0] stored_byte;

  always_comb begin
    {source_valid, source_ends} = 2'b10;
    case (move.source)
      SourceInput, SourceOperand: begin
        {source, source_valid} = {Bits'(input_word), in_valid_i};
        source_ends = source_ready && in_valid_i && input_last;
      end
      SourceBuffer: source = Bits'(stored);
      SourceSponge: {source, source_valid} = {Bits'(squeezed), sponge_valid};
      SourceOutbox: begin
        {source, source_valid} = {Bits'(packed_bits), packer_valid};
        source_ends = packer_done;
      end
      SourceLiteral, SourceNonce: source = Bits'(move.value);
      default: {source, source_valid} = '0;
    endcase

    {sink_ready, sink_ends, byte_write} = {2'b10, byte_write_t'(0)};
    case (move.sink)
      SinkOutput: sink_ready = output_ready;
      SinkSponge: sink_ready = sponge_ready;
      SinkInbox: sink_ends = unpacker_done;
      SinkBall: {sink_ready, sink_ends, byte_write} = {ball_ready, ball_done, ball_write};
      SinkHintEncoder: {sink_ready, byte_write} = {encoder_ready, encoder_write};
      SinkHintDecoder: {sink_ends, byte_write} = {decoder_done, decoder_write};
      default: ;
    endcase
  end

  assign base = {move.address, 3'b0};
  assign compares = sink_valid && move.sink == SinkCompare;
  assign differs = compares && word_o != stored;
  assign next_word = compares || next_marks || source_ready && move.source == SourceBuffer;

  always_ff @(posedge clk_i) begin
    if (wipe_i || reset_verdict_i) failed_o <= 1'b0;
    else failed_o <= failed_o || packer_fails || unpacker_fails || decoder_fails || differs;
  end

  kt_lattice_ports u_ports (
      .take_i(source_ready && move.source inside {SourceInput, SourceOperand}),
      .exact_i(move.source == SourceOperand),
      .word_o(input_word),
      .bytes_o(operand_bytes),
      .last_o(input_last),
      .give_i(sink_valid && output_ready && move.sink == SinkOutput),
      .word_i(word_o),
      .ready_o(output_ready),
      .*
  );

  kt_lattice_buffer u_buffer (
      .start_at_i({instruction_i.address, 3'b0}),
      .seek_i(move.sink inside {SinkBall, SinkHintDecoder}),
      .seek_at_i(move.sink == SinkBall ? ball_at : decoder_at),
      .next_i(next_word),
      .word_o(stored),
      .byte_o(stored_byte),
      .write_i(sink_valid && move.sink == SinkBuffer),
      .word_i(word_o),
      .byte_i(byte_write),
      .*
  );

  // No word reaches a sink in a move's first cycle.
  logic begins_q;

  always_ff @(posedge clk_i) begins_q <= start_i && instruction_i.rate != RateSame;

  kt_lattice_sponge #(
      .Rounds(Rounds)
  ) u_sponge (
      .clk_i,
      .begin_i(begins_q || wipe_i),
      .rate_i(move.rate),
      .absorb_i(sink_valid && move.sink == SinkSponge),
      .word_i(word_o),
      .last_i(sink_last),
      .ready_o(sponge_ready),
      .squeeze_i(source_ready && move.source == SourceSponge),
      .valid_o(sponge_valid),
      .word_o(squeezed)
  );

  kt_lattice_unpacker #(
      .Group(Group)
  ) u_unpacker (
      .clk_i,
      .run_i(move.sink == SinkInbox),
      .kem_i(traits_i.kem),
      .instruction_i(move),
      .valid_i(sink_valid),
      .bits_i(sink[Group*FieldBits-1:0]),
      .write_o(inbox_write_o),
      .group_o(inbox_o),
      .fails_o(unpacker_fails),
      .done_o(unpacker_done)
  );

  kt_lattice_packer #(
      .Lanes(Lanes),
      .Group(Group)
  ) u_packer (
      .clk_i,
      .wipe_i,
      .run_i(move.source == SourceOutbox),
      .reset_weight_i(wipe_i || reset_verdict_i),
      .traits_i,
      .instruction_i(move),
      .read_o(outbox_read_o),
      .row_i(outbox_i),
      .marks_i(stored),
      .next_marks_o(next_marks),
      .valid_o(packer_valid),
      .ready_i(source_ready),
      .bits_o(packed_bits),
      .fails_o(packer_fails),
      .done_o(packer_done)
  );

  kt_lattice_ball u_ball (
      .clk_i,
      .run_i(move.sink == SinkBall),
      .tau_i(traits_i.tau),
      .base_i(base),
      .wanted_o(ball_bits),
      .ready_o(ball_ready),
      .valid_i(sink_valid && ball_ready),
      .bits_i(word_o),
      .read_at_o(ball_at),
      .byte_i(stored_byte),
      .write_o(ball_write),
      .done_o(ball_done)
  );

  kt_lattice_hint_encoder u_hint_encoder (
      .clk_i,
      .run_i(move.sink == SinkHintEncoder),
      .omega_i(traits_i.omega),
      .valid_i(sink_valid),
      .ready_o(encoder_ready),
      .marks_i(sink[7:0]),
      .write_o(encoder_write)
  );

  kt_lattice_hint_decoder u_hint_decoder (
      .clk_i,
      .run_i(move.sink == SinkHintDecoder),
      .traits_i,
      .base_i(base),
      .read_at_o(decoder_at),
      .byte_i(stored_byte),
      .write_o(decoder_write),
      .fails_o(decoder_fails),
      .done_o(decoder_done)
  );
endmodule
