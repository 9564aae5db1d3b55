// The lattice engine: ML-KEM and ML-DSA, as microcode for three units that run at once.
// kt_engine_pkg describes the ports, kt_lattice_codes.rdl the operands, docs/lattice.md the whole.
module kt_lattice
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter bit Fast = 1'b1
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
  // In a cycle: butterflies, coefficients that are sampled or packed, and rounds of each Keccak.
  localparam int unsigned Lanes = Fast ? 16 : 4;
  localparam int unsigned Group = Fast ? 4 : 1;
  localparam int unsigned Rounds = Fast ? 2 : 1;

  localparam int unsigned MatrixRows = MatrixSlots * 128 / Lanes;
  localparam int unsigned WipeRows = MatrixRows > BufferBytes / 16 ? MatrixRows : BufferBytes / 16;

  // The job.
  logic [2:0] chosen, chosen_q;
  pc_t entry_point, entry_q;
  job_traits_t job, job_q;
  error_e refusal, refusal_q;
  set_t set;

  kt_lattice_decoder u_decoder (
      .command_i,
      .set_o(chosen),
      .entry_o(entry_point),
      .job_o(job),
      .error_o(refusal)
  );

  always_ff @(posedge clk_i) begin
    if (start_i) {chosen_q, entry_q, job_q, refusal_q} <= {chosen, entry_point, job, refusal};
  end

  assign set = Sets[chosen_q];

  // Its instructions.
  instruction_t instruction;
  logic wipe_i, move, compute, moving, computing, failed, reset_verdict;
  logic [11:0] wipe_row_i;
  logic [3:0] matrix_rows;

  kt_lattice_sequencer #(
      .WipeRows(WipeRows)
  ) u_sequencer (
      .entry_i(entry_q),
      .refusal_i(refusal_q),
      .level_i(chosen_q[1:0]),
      .job_i(job_q),
      .wipe_o(wipe_i),
      .wipe_row_o(wipe_row_i),
      .moving_i(moving),
      .computing_i(computing),
      .giving_i(out_valid_o),
      .failed_i(failed),
      .matrix_rows_i(matrix_rows),
      .k_i(set.k),
      .instruction_o(instruction),
      .move_o(move),
      .compute_o(compute),
      .reset_verdict_o(reset_verdict),
      .*
  );

  // The units.
  logic seed;
  word_t seed_word;
  place_t inbox_write, matrix_write, matrix_read, outbox_write, outbox_read;
  place_t [1:0] inbox_read;
  coefficient_t [Group-1:0] unpacked, expanded;
  coefficient_t [1:0][Lanes-1:0] inbox;
  coefficient_t [Lanes-1:0] matrix, result, outbox, unused_matrix, unused_outbox;

  kt_lattice_mover #(
      .Lanes(Lanes),
      .Group(Group),
      .Rounds(Rounds)
  ) u_mover (
      .traits_i(set),
      .start_i(move),
      .instruction_i(instruction),
      .busy_o(moving),
      .reset_verdict_i(reset_verdict),
      .failed_o(failed),
      .seed_o(seed),
      .word_o(seed_word),
      .inbox_write_o(inbox_write),
      .inbox_o(unpacked),
      .outbox_read_o(outbox_read),
      .outbox_i(outbox),
      .*
  );

  kt_lattice_expander #(
      .Group(Group),
      .Rounds(Rounds)
  ) u_expander (
      .traits_i(set),
      .seed_i(seed),
      .word_i(seed_word),
      .rows_o(matrix_rows),
      .write_o(matrix_write),
      .group_o(expanded),
      .*
  );

  kt_lattice_arithmetic #(
      .Lanes(Lanes)
  ) u_arithmetic (
      .kem_i(set.kem),
      .start_i(compute),
      .instruction_i(instruction),
      .busy_o(computing),
      .inbox_read_o(inbox_read),
      .inbox_i(inbox),
      .matrix_read_o(matrix_read),
      .matrix_i(matrix),
      .outbox_write_o(outbox_write),
      .outbox_o(result),
      .*
  );

  // The memories between them. Each has one writer and one reader, so neither ever waits.
  kt_lattice_polys #(
      .Lanes(Lanes),
      .Slots(InboxSlots),
      .Group(Group)
  ) u_inbox (
      .read_i(inbox_read),
      .read_o(inbox),
      .write_i({place_t'(0), inbox_write}),
      .data_i({2{unpacked}}),
      .*
  );

  kt_lattice_polys #(
      .Lanes(Lanes),
      .Slots(MatrixSlots),
      .Group(Group)
  ) u_matrix (
      .read_i({place_t'(0), matrix_read}),
      .read_o({unused_matrix, matrix}),
      .write_i({place_t'(0), matrix_write}),
      .data_i({2{expanded}}),
      .*
  );

  kt_lattice_polys #(
      .Lanes(Lanes),
      .Slots(1)
  ) u_outbox (
      .read_i({place_t'(0), outbox_read}),
      .read_o({unused_outbox, outbox}),
      .write_i({place_t'(0), outbox_write}),
      .data_i({2{result}}),
      .*
  );
endmodule
