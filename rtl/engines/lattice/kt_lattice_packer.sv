// Makes a string of bits of the polynomial in the outbox. Its time is the same for any polynomial.
module kt_lattice_packer
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes = 16,
    parameter int unsigned Group = 4
) (
    input logic         clk_i,
    input logic         wipe_i,
    input logic         run_i,
    input logic         reset_weight_i,
    input set_t         traits_i,
    input instruction_t instruction_i,

    output place_t                   read_o,
    input  coefficient_t [Lanes-1:0] row_i,

    input  word_t marks_i,      // A bit for each of 64 coefficients.
    output logic  next_marks_o,

    output logic                       valid_o,
    input  logic                       ready_i,
    output logic [Group*FieldBits-1:0] bits_o,
    output logic                       fails_o,
    output logic                       done_o
);
  // A group is read, selected, divided, rounded, and then offered.
  localparam int unsigned Selecting = 0, Rounding = 2, Offering = 3;

  logic [8:0] first_q;
  logic [Offering:0] valid_q;
  logic step, marked;
  logic [5:0] selecting, rounding;
  coefficient_t [Lanes/Group-1:0][Group-1:0] groups;
  coefficient_t [Group-1:0] group_q;
  field_t [Group-1:0] fields, fields_q;
  logic [Group-1:0] marks, fails, fails_q;

  assign step = ready_i || wipe_i;
  assign read_o = {run_i && step && !first_q[8], 6'b0, first_q[7:0]};
  assign selecting = first_q[5:0] - 6'((Selecting + 1) * Group);
  assign rounding = first_q[5:0] - 6'((Rounding + 1) * Group);
  assign groups = row_i;
  assign marks = marks_i[rounding&6'(-Group)+:Group];
  assign marked = instruction_i.form inside {FormHinted, FormHint};
  assign next_marks_o = marked && step && valid_q[Rounding] && rounding == 6'(-Group);
  assign valid_o = valid_q[Offering];
  assign done_o = first_q[8] && valid_q == 0;

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      {first_q, valid_q} <= '0;
    end else if (step && !done_o) begin
      first_q <= first_q + 9'(Group);
      valid_q <= {valid_q[Offering-1:0], read_o.valid};
    end
    if (step) {group_q, fields_q, fails_q} <= {groups[32'(selecting)%Lanes/Group], fields, fails};
  end

  for (genvar i = 0; i < Group; i++) begin : g_rounder
    kt_lattice_rounder u_rounder (
        .clk_i,
        .step_i(step),
        .traits_i,
        .instruction_i,
        .coefficient_i(group_q[i]),
        .mark_i(marks[i]),
        .field_o(fields[i]),
        .fails_o(fails[i])
    );
  end

  always_comb begin
    bits_o = '0;
    for (int i = 0; i < Group; i++) begin
      bits_o |= $bits(bits_o)'(fields_q[i]) << i * instruction_i.width;
    end
  end

  // The hints of one attempt.
  logic [11:0] weight_q;

  always_ff @(posedge clk_i) begin
    if (reset_weight_i) weight_q <= '0;
    else if (valid_o && step && instruction_i.form == FormHint) begin
      weight_q <= weight_q + 12'($countones(bits_o[Group-1:0]));
    end
  end

  assign fails_o = valid_o && fails_q != 0 || done_o && weight_q > 12'(traits_i.omega);
endmodule
