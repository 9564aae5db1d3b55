// The public-key engine: a small machine for modular arithmetic, whose microcode does the curves.
// kt_engine_pkg describes the ports, kt_pubkey_codes.rdl the operands, docs/pubkey.md the whole.
module kt_pubkey
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
#(
    parameter bit Fast = 1'b1  // 44 bits of a product in a cycle, not 6, and a round of SHA-512.
) (
    input logic clk_i,
    input logic rst_ni,

    input logic     start_i,
    input command_t command_i,
    input logic     abort_i,

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  beat_t in_i,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o,

    output logic   done_o,
    output error_e error_o,
    output logic   busy_o
);
  localparam int unsigned Digit = Fast ? FastDigit : CompactDigit;

  // An FPGA's carries ripple, so the compact engine gives them more cycles to cross a row.
  localparam bit Patient = kt_tech_pkg::IsFpga && !Fast;
  localparam int unsigned AluCycles = Patient ? 4 : 1;

  // The job.
  curve_e curve, curve_q;
  literal_t entry_point, entry_q;
  error_e refusal, refusal_q;
  logic [7:0] digits;

  kt_pubkey_decoder u_decoder (
      .command_i,
      .curve_o(curve),
      .entry_o(entry_point),
      .error_o(refusal)
  );

  always_ff @(posedge clk_i) begin
    if (start_i) {curve_q, entry_q, refusal_q} <= {curve, entry_point, refusal};
  end

  always_comb begin
    digits = '0;
    foreach (RadixBits[i]) if (curve_q == curve_e'(i)) digits = 8'(RadixBits[i] / Digit);
  end

  // The instruction that executes, and its operands.
  logic flush, read, execute;
  op_e op;
  literal_t literal;
  flags_t flags;
  row_t a_row, b_row, write_row;
  number_t a, b;
  byte_t a_byte;

  // What the units answer.
  logic multiplier_ready, product_next, write_product, write_result, write_byte;
  logic transferring, moving, lane, absorb, hash_idle, hash_ready;
  number_t product, result;
  position_t position;
  byte_t moved_byte, digest_byte;
  logic [63:0] in_word;

  assign a_byte = byte_t'(a >> {moving ? position : b[9:3], 3'b0});

  kt_pubkey_sequencer #(
      .AluCycles(AluCycles)
  ) u_sequencer (
      .clk_i,
      .rst_ni,
      .start_i,
      .entry_i(entry_q),
      .refusal_i(refusal_q),
      .abort_i,
      .done_o,
      .error_o,
      .busy_o,
      .flush_o(flush),
      .flags_i(flags),
      .multiplier_ready_i(multiplier_ready),
      .product_next_i(product_next),
      .transferring_i(transferring || !hash_idle),
      .read_o(read),
      .a_row_o(a_row),
      .b_row_o(b_row),
      .execute_o(execute),
      .op_o(op),
      .literal_o(literal),
      .write_product_o(write_product),
      .write_row_o(write_row)
  );

  kt_pubkey_rows u_rows (
      .clk_i,
      .read_i(read),
      .a_row_i(a_row),
      .b_row_i(b_row),
      .a_o(a),
      .b_o(b),
      .write_row_i(write_row),
      .clear_i(flush),
      .write_product_i(write_product),
      .product_i(product),
      .write_result_i(write_result),
      .result_i(result),
      .write_byte_i(write_byte),
      .byte_i(moved_byte),
      .position_i(position)
  );

  kt_pubkey_multiplier #(
      .Width(Width),
      .Digit(Digit),
      .InLimbs(Patient)
  ) u_multiplier (
      .clk_i,
      .rst_ni,
      .flush_i(flush),
      .a_i(a),
      .b_i(b),
      .configure_i(execute && op == OpModulus),
      .start_i(execute && op == OpMultiply),
      .digits_i(digits),
      .ready_o(multiplier_ready),
      .ending_o(product_next),
      .product_o(product)
  );

  kt_pubkey_alu #(
      .Cycles(AluCycles)
  ) u_alu (
      .clk_i,
      .flush_i(flush),
      .curve_i(curve_q),
      .lengths_i(command_i.in_bytes),
      .execute_i(execute),
      .op_i(op),
      .literal_i(literal),
      .a_i(a),
      .b_i(b),
      .byte_i(a_byte),
      .write_o(write_result),
      .result_o(result),
      .flags_o(flags)
  );

  kt_pubkey_transfer u_transfer (
      .clk_i,
      .rst_ni,
      .flush_i(flush || abort_i),
      .execute_i(execute),
      .op_i(op),
      .mode_i(mode_t'(literal)),
      .count_i(position_t'(b)),
      .busy_o(transferring),
      .moving_o(moving),
      .position_o(position),
      .row_byte_i(a_byte),
      .write_o(write_byte),
      .byte_o(moved_byte),
      .lane_o(lane),
      .absorb_o(absorb),
      .word_o(in_word),
      .hash_ready_i(hash_ready),
      .digest_i(digest_byte),
      .in_valid_i,
      .in_ready_o,
      .in_i,
      .out_valid_o,
      .out_ready_i,
      .out_o
  );

  kt_pubkey_hash #(
      .Fast(Fast)
  ) u_hash (
      .clk_i,
      .flush_i(flush),
      .flush_row_i(write_row[5:0]),
      .lane_i(lane),
      .begin_i(execute && op == OpBegin),
      .idle_o(hash_idle),
      .absorb_i(absorb),
      .byte_i(a_byte),
      .whole_i(op == OpStream),
      .word_i(in_word),
      .squeeze_i(moving && op == OpSqueeze),
      .byte_o(digest_byte),
      .ready_o(hash_ready)
  );
endmodule
