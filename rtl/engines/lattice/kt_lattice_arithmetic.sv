// Runs one arithmetic instruction at a time on the lanes, and has the polynomials that they work on.
module kt_lattice_arithmetic
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes = 16
) (
    input logic        clk_i,
    input logic        wipe_i,
    input logic [11:0] wipe_row_i,
    input logic        kem_i,

    input  logic         start_i,
    input  instruction_t instruction_i,
    output logic         busy_o,

    output place_t       [      1:0]            inbox_read_o,
    input  coefficient_t [      1:0][Lanes-1:0] inbox_i,
    output place_t                              matrix_read_o,
    input  coefficient_t [Lanes-1:0]            matrix_i,
    output place_t                              outbox_write_o,
    output coefficient_t [Lanes-1:0]            outbox_o
);
  // A step reads, fetches, multiplies, reduces and writes.
  localparam int unsigned Fetch = 0, Write = 3;

  typedef struct packed {
    logic valid, adds_on;
    logic only_moves;
    place_t [1:0] write;
  } step_t;

  instruction_t instruction_q;
  step_t step;
  step_t [Write:0] step_q;
  memory_e [1:0] memory, memory_q;
  place_t [1:0] read, work_read, work_write;
  logic [7:0] first, first_q;
  logic [2:0] round, round_q;
  logic stepping, forward, inverse, dots, twists;

  assign forward = instruction_q.op == OpNtt;
  assign inverse = instruction_q.op == OpInverseNtt;
  assign dots = instruction_q.op == OpDot;
  assign twists = instruction_q.op == OpTwist;

  kt_lattice_steps #(
      .Lanes(Lanes),
      .Latency(Write + 2)
  ) u_steps (
      .clk_i,
      .wipe_i,
      .kem_i,
      .start_i,
      .instruction_i(instruction_q),
      .busy_o(stepping),
      .memory_o(memory),
      .read_o(read),
      .write_o(step.write),
      .first_o(first),
      .round_o(round),
      .adds_on_o(step.adds_on)
  );

  assign step.valid = read[0].valid;
  assign step.only_moves = kem_i && (forward && round == 7 || inverse && round == 0);

  always_ff @(posedge clk_i) begin
    if (wipe_i) instruction_q <= '0;
    else if (start_i) instruction_q <= instruction_i;
    step_q <= wipe_i ? '0 : {step_q[Write-1:0], step};
    {memory_q, first_q, round_q} <= {memory, first, round};
  end

  // The next instruction's first read comes a cycle after its start, so after the last write.
  always_comb begin
    busy_o = stepping;
    for (int i = 0; i < Write; i++) busy_o |= step_q[i].valid;
  end

  // Operands.
  coefficient_t [1:0][Lanes-1:0] work;
  coefficient_t [Lanes-1:0] x, y, roots;
  coefficient_t [2*Lanes-1:0] both, results;

  function automatic place_t only_if(logic condition, place_t place);
    return {condition && place.valid, place.slot, place.first};
  endfunction

  for (genvar i = 0; i < 2; i++) begin : g_port
    assign work_read[i] = only_if(memory[i] == MemoryWork, read[i]);
    assign inbox_read_o[i] = only_if(memory[i] == MemoryInbox, read[i]);
    assign work_write[i] = only_if(instruction_q.d.memory == MemoryWork, step_q[Write].write[i]);
  end

  assign matrix_read_o = only_if(memory[0] inside {MemoryRow, MemoryColumn}, read[0]);
  assign outbox_write_o = {instruction_q.show && step_q[Write].valid, 6'b0, work_write[0].first};

  always_comb begin
    case (memory_q[0])
      MemoryZero: x = '0;
      MemoryWork: x = work[0];
      MemoryInbox: x = inbox_i[0];
      default: x = matrix_i;
    endcase
  end

  assign y = memory_q[1] == MemoryInbox ? inbox_i[1] : work[1];
  assign both = {y, x};

  kt_lattice_twiddles #(
      .Lanes(Lanes)
  ) u_twiddles (
      .kem_i,
      .twist_i(twists),
      .inverse_i(inverse),
      .layer_i(inverse ? ~round_q : round_q),
      .first_i(first_q),
      .roots_o(roots)
  );

  coefficient_t [Lanes-1:0] u, v;
  coefficient_t [Lanes-1:0][1:0] pairs;

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    coefficient_t term, factor;

    assign term = kem_i && round_q[0] != 1'(i) ? x[i^1] : x[i];
    assign factor = instruction_q.op == OpCombine ? instruction_q.value : roots[i];
    assign pairs[i] = {v[i], u[i]};

    kt_lattice_lane u_lane (
        .clk_i,
        .kem_i,
        .mix_before_i(inverse && !step_q[Fetch].only_moves),
        .x_i(inverse ? both[2*i] : dots ? '0 : x[i]),
        .y_i(inverse ? both[2*i+1] : twists ? y[i^1] : y[i]),
        .w_i(dots ? term : factor),
        .mix_after_i(!inverse && !step_q[Write].only_moves),
        .accumulate_i(step_q[Write].adds_on),
        .u_o(u[i]),
        .v_o(v[i])
    );
  end

  assign results = forward ? pairs : {v, u};
  assign outbox_o = u;

  kt_lattice_polys #(
      .Lanes(Lanes),
      .Slots(WorkSlots)
  ) u_work (
      .clk_i,
      .wipe_i,
      .wipe_row_i,
      .read_i(work_read),
      .read_o(work),
      .write_i(work_write),
      .data_i(results)
  );
endmodule
