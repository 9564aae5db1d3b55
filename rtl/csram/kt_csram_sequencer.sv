// Plays a sequence from the ROM, an operation in each cycle that the array is free. Its course
// depends on no row's content. The ROM's source is in src/keytile/sequences.
module kt_csram_sequencer
  import kt_codes_pkg::*;
  import kt_csram_pkg::*;
  import kt_csram_rom_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic                  start_i,      // Takes the next three, which have been checked.
    input csram_sequence_e       sequence_i,
    input index_t          [3:0] arguments_i,
    input position_t             degree_i,

    output logic       valid_o,
    output operation_t operation_o,
    input  logic       ready_i,
    output logic       last_o
);
  csram_sequence_e sequence_q;
  index_t [3:0] arguments_q;
  position_t degree_q;
  logic [7:0] step_q;
  logic [6:0] turn_q, turns;
  outline_t outline;
  step_t step;
  logic repeats;

  assign outline = outline_of(sequence_q);
  assign step = step_at(step_q);
  assign turns = outline.turns != 0 ? outline.turns : degree_q[8:2];
  assign repeats = step_q == outline.loop_last && turn_q + 1'b1 != turns;
  assign last_o = step_q == outline.last && !repeats;

  function automatic logic [7:0] resolved(logic [7:0] row);
    return row[7] ? 8'(arguments_q[row[4:3]]) + 8'(row[2:0]) : row;
  endfunction

  always_comb begin
    operation_o = step.operation;
    operation_o.target = resolved(step.operation.target);
    operation_o.a = resolved(step.operation.a);
    if (reads_rows(step.operation.source)) operation_o.b = resolved(step.operation.b);
    else operation_o.b += 8'(step.stride) * 8'(turn_q);
    if (step.at == AtDegree) operation_o.position = degree_q;
    if (step.at == AtTopDigit) operation_o.position = {degree_q[8:2], 2'b0};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= start_i || valid_o && !(ready_i && last_o);
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      {sequence_q, arguments_q, degree_q} <= {sequence_i, arguments_i, degree_i};
      {step_q, turn_q} <= {first_step(sequence_i), 7'd0};
    end else if (valid_o && ready_i) begin
      step_q <= repeats ? outline.loop_first : step_q + 1'b1;
      if (step_q == outline.loop_last) turn_q <= turn_q + 1'b1;
    end
  end

  function automatic logic [7:0] first_step(csram_sequence_e name);
    outline_t named = outline_of(name);
    return named.first;
  endfunction

  logic unused;
  assign unused = ^{outline.first, outline.span};
endmodule
