// Counts an arithmetic instruction's steps, and says which rows each one reads and writes.
//
// The transforms have constant geometry (Pease): each of eight passes takes coefficients i and
// i + 128 to 2i and 2i + 1, or back, between the scratch slot and d. ML-KEM has only seven layers,
// so one of its passes just moves them.
module kt_lattice_steps
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes   = 16,
    parameter int unsigned Latency = 5    // From a read until its result can be read.
) (
    input logic         clk_i,
    input logic         wipe_i,
    input logic         kem_i,
    input logic         start_i,
    input instruction_t instruction_i, // From the cycle after start_i.

    output logic          busy_o,
    output memory_e [1:0] memory_o,
    output place_t  [1:0] read_o,
    output place_t  [1:0] write_o,
    output logic    [7:0] first_o,
    output logic    [2:0] round_o,   // A transform's pass, or a dot product's term.
    output logic          adds_on_o  // The next step's result includes this one's.
);
  // A pass can begin when the one before has written half of its rows.
  localparam int unsigned Pause = Latency > 64 / Lanes ? Latency - 64 / Lanes : 0;
  localparam logic [5:0] Scratch = 6'(WorkSlots - 1);

  logic [2:0] pause_q, last_term;
  logic transforms, inverse, dots, stepping, ends_pass;
  logic [8:0] next;
  logic [5:0] d, x, y;
  logic unused_fields;

  assign unused_fields = ^instruction_i;
  assign {d, x, y} = {instruction_i.d.slot, instruction_i.x.slot, instruction_i.y.slot};
  assign inverse = instruction_i.op == OpInverseNtt;
  assign transforms = inverse || instruction_i.op == OpNtt;
  assign dots = instruction_i.op == OpDot;
  assign stepping = busy_o && pause_q == 0;
  assign next = 9'(first_o) + 9'(Lanes);
  assign ends_pass = transforms ? next[7] : next[8];

  // Each of ML-KEM's products is two terms: x's even halves by y, and its odd ones by y's twist.
  assign last_term = kem_i ? {instruction_i.value[1:0], 1'b1} : instruction_i.value[2:0];
  assign adds_on_o = stepping && dots && round_o != last_term;

  always_ff @(posedge clk_i) begin
    if (wipe_i || start_i) begin
      {busy_o, first_o, round_o, pause_q} <= {!wipe_i, 14'b0};
    end else if (!stepping) begin
      if (busy_o) pause_q <= pause_q - 1'b1;
    end else if (adds_on_o) begin
      round_o <= round_o + 1'b1;
    end else begin
      first_o <= ends_pass ? '0 : next[7:0];
      if (!transforms) {busy_o, round_o} <= {!ends_pass, 3'd0};
      else if (ends_pass) {busy_o, round_o, pause_q} <= {round_o != 7, round_o + 1'b1, 3'(Pause)};
    end
  end

  logic [5:0] term, source;
  logic [1:0][7:0] halves, neighbours;

  assign term = 6'(round_o) >> kem_i;
  assign source = round_o == 0 ? x : round_o[0] ? Scratch : d;
  assign halves = {1'b1, first_o[6:0], 1'b0, first_o[6:0]};
  assign neighbours = {first_o << 1 | 8'(Lanes), first_o << 1};

  always_comb begin
    memory_o = {instruction_i.y.memory, instruction_i.x.memory};
    read_o[0] = {stepping, x + term, first_o};
    read_o[1] = {stepping, y + term + {3'b0, kem_i && round_o[0], 2'b0}, first_o};
    write_o = {place_t'(0), stepping && !adds_on_o, d, first_o};
    if (memory_o[0] == MemoryRow) read_o[0].slot = {term[2:0], x[2:0]};
    if (memory_o[0] == MemoryColumn) read_o[0].slot = {x[2:0], term[2:0]};
    if (transforms) begin
      for (int i = 0; i < 2; i++) begin
        if (round_o != 0) memory_o[i] = MemoryWork;
        read_o[i] = {stepping, source, inverse ? neighbours[i] : halves[i]};
        write_o[i] = {stepping, round_o[0] ? d : Scratch, inverse ? halves[i] : neighbours[i]};
      end
    end
  end
endmodule
