// Issues the microcode in order, one instruction a cycle at best, and wipes up after each job.
//
// An instruction reads its rows as it issues and executes in the next cycle; a product is written
// later. It waits while a row that it names is still to be written. Only the instructions decide
// that, never the data, and the microcode branches on public flags alone.
module kt_pubkey_sequencer
  import kt_codes_pkg::*;
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
#(
    parameter int unsigned AluCycles = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic     start_i,
    input  literal_t entry_i,    // With refusal_i, in the cycle after start_i.
    input  error_e   refusal_i,
    input  logic     abort_i,
    output logic     done_o,
    output error_e   error_o,
    output logic     busy_o,
    output logic     flush_o,    // Every unit stops. Rows read as zero for most of this time.

    input flags_t flags_i,
    input logic   multiplier_ready_i,
    input logic   product_next_i,
    input logic   transferring_i,

    output logic     read_o,
    output row_t     a_row_o,
    output row_t     b_row_o,
    output logic     execute_o,
    output op_e      op_o,             // With literal_o, until the next instruction executes.
    output literal_t literal_o,
    output logic     write_product_o,
    output row_t     write_row_o
);
  typedef enum logic [1:0] {
    Idle,
    Starting,
    Running,
    Wiping
  } state_e;

  state_e state_q;
  literal_t address_q, address_d;
  literal_t [CallDepth-1:0] returns_q;
  instruction_t next_q, fetched;
  row_t d_q;
  logic issue, issued_q, held, done_q;

  // A slower ALU holds its instruction, and then lets a product have the rows' write port first.
  if (AluCycles == 1) begin : g_at_once
    assign held = 1'b0;
  end else begin : g_in_stages
    logic [AluCycles-2:0] settling_q;
    logic in_alu;

    always_ff @(posedge clk_i) settling_q <= issue ? '1 : settling_q >> 1;
    assign in_alu = issued_q && op_o inside {[OpAdd : OpLength]};
    assign held = in_alu && !flush_o && (settling_q[0] || write_product_o);
  end

  assign execute_o = issued_q && !held;

  // The rows that wait for products. Two are on their way at most.
  row_t [1:0] product_rows_q;
  logic [1:0] pending_q;
  logic newer_q, older_q;

  function automatic logic names(row_t row);
    return row == next_q.d || row == next_q.a || row == next_q.b;
  endfunction

  always_comb begin
    issue = state_q == Running && !transferring_i && !held;
    for (int i = 0; i < 2; i++) if (pending_q[i] && names(product_rows_q[i])) issue = 1'b0;
    if (execute_o) begin
      if (d_q != 0 && names(d_q)) issue = 1'b0;
      if (op_o == OpMultiply) issue = 1'b0;  // It needs its operand for two cycles.
      if (op_o inside {OpLess, OpBit} &&
          next_q.op inside {OpLookUp, OpJumpIf, OpJumpUnless, OpFailIf, OpFailUnless}) begin
        issue = 1'b0;
      end
    end
    if (next_q.op == OpMultiply) issue &= multiplier_ready_i;
    else if (next_q.op inside {[OpModulus : OpSqueeze]}) issue &= pending_q == 0;
    else if (next_q.d != 0) issue &= !product_next_i;  // The rows have one write port.
  end

  logic branches, jumps, fails, refused, ends;

  assign branches = next_q.op == (flags_i.flag ? OpJumpIf : OpJumpUnless);
  assign jumps = branches || next_q.op inside {OpJump, OpCall};
  assign fails = next_q.op == (flags_i.flag ? OpFailIf : OpFailUnless);
  assign refused = state_q == Starting && refusal_i != ErrorNone;
  assign ends = refused || issue && (fails || next_q.op == OpEnd);

  // While the engine wipes, the address counts rows.
  always_comb begin
    address_d = address_q + 1'b1;
    if (state_q == Starting) address_d = entry_i;
    else if (state_q == Running && jumps) address_d = next_q.literal;
    else if (state_q == Running && next_q.op == OpReturn) address_d = returns_q[0];
  end

  kt_pubkey_program u_program (
      .address_i(address_d),
      .instruction_o(fetched)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, address_q, done_q} <= {Wiping, literal_t'(0), 1'b0};
    end else begin
      done_q <= ends && !abort_i;
      if (issue || state_q inside {Starting, Wiping}) address_q <= address_d;
      if (abort_i || ends) {state_q, address_q} <= {Wiping, literal_t'(0)};
      else if (start_i) state_q <= Starting;
      else if (state_q == Starting) state_q <= Running;
      else if (state_q == Wiping && address_q == literal_t'(Rows - 1)) state_q <= Idle;
    end
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Starting) {error_o, returns_q} <= {refusal_i, {CallDepth{literal_t'(0)}}};
    else if (issue && fails) error_o <= error_e'(next_q.literal);
    if (issue || state_q == Starting) next_q <= fetched;
    if (issue) {op_o, d_q, literal_o} <= {next_q.op, next_q.d, next_q.literal};
    if (issue && next_q.op == OpCall) returns_q <= {returns_q[CallDepth-2:0], address_q + 1'b1};
    if (issue && next_q.op == OpReturn) returns_q[CallDepth-2:0] <= returns_q[CallDepth-1:1];
  end

  always_ff @(posedge clk_i) begin
    issued_q <= issue || held;
    write_product_o <= product_next_i;
    if (write_product_o) {pending_q[older_q], older_q} <= {1'b0, !older_q};
    if (issue && next_q.op == OpMultiply) begin
      {product_rows_q[newer_q], pending_q[newer_q], newer_q} <= {next_q.d, 1'b1, !newer_q};
    end
    if (flush_o) {pending_q, newer_q, older_q, write_product_o} <= '0;
  end

  assign done_o = done_q && !abort_i;
  assign busy_o = state_q != Idle;
  assign flush_o = state_q == Wiping;

  assign read_o = issue || flush_o;
  assign a_row_o = flush_o ? '0 : next_q.a + (next_q.op == OpLookUp ? row_t'(entry(flags_i)) : '0);
  assign b_row_o = flush_o ? '0 : next_q.b;

  always_comb begin
    if (flush_o) write_row_o = row_t'(address_q);
    else write_row_o = write_product_o ? product_rows_q[older_q] : d_q;
  end
endmodule
