// Steps through the microcode, and wipes the engine after a job, an abort or a reset.
module kt_lattice_sequencer
  import kt_codes_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned WipeRows = 512
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic              start_i,
    input  pc_t               entry_i,    // This and the next three come a cycle after start_i.
    input  error_e            refusal_i,
    input  logic        [1:0] level_i,
    input  job_traits_t       job_i,
    input  logic              abort_i,
    output logic              done_o,
    output error_e            error_o,
    output logic              busy_o,

    output logic        wipe_o,
    output logic [11:0] wipe_row_o,

    input  logic               moving_i,
    input  logic               computing_i,
    input  logic               giving_i,        // A beat waits at the output.
    input  logic               failed_i,
    input  logic         [3:0] matrix_rows_i,
    input  logic         [3:0] k_i,
    output instruction_t       instruction_o,
    output logic               move_o,
    output logic               compute_o,
    output logic               reset_verdict_o
);
  typedef enum logic [1:0] {
    Idle,
    Starting,
    Running,
    Wiping
  } state_e;

  state_e state_q;
  instruction_t fetched, instruction_q;
  pc_t pc_q, pc_d, return_q;
  logic [2:0] index_q;
  logic [13:0] nonce_q;
  logic holds, decided, active, for_unit, advances, repeats, finishes, refuses;
  op_e op;

  assign op = instruction_q.op;
  assign for_unit = op inside {OpMove, OpNtt, OpInverseNtt, OpDot, OpCombine, OpTwist};

  always_comb begin
    case (instruction_q.when)
      WhenFailed: holds = failed_i;
      WhenExhausted: holds = nonce_q[13];
      WhenSeed: holds = job_i.seed;
      WhenNoSeed: holds = !job_i.seed;
      WhenNonce: holds = job_i.nonce;
      WhenPrefix: holds = job_i.prefix;
      WhenMessage: holds = job_i.message;
      WhenSecret: holds = job_i.secret;
      WhenMu: holds = job_i.mu;
      default: holds = 1'b1;
    endcase
  end

  // A verdict counts only once its move has ended, so the time never tells where a check failed.
  assign decided = state_q == Running &&
      !(moving_i && (instruction_q.when == WhenFailed || op == OpResetVerdict));
  assign active = decided && holds;
  assign advances = decided && (!holds || move_o || compute_o || !for_unit && op != OpFinish);
  assign repeats = index_q != instruction_q.value[2:0];
  assign reset_verdict_o = active && op == OpResetVerdict;

  kt_lattice_issue u_issue (
      .instruction_i(instruction_q),
      .index_i(index_q),
      .nonce_i(nonce_q),
      .valid_i(active && for_unit),
      .*
  );

  always_comb begin
    pc_d = pc_q + 1'b1;
    if (holds && op inside {OpJump, OpCall} || op == OpLoop && repeats) begin
      pc_d = pc_t'(instruction_q.address);
    end
    if (op == OpReturn) pc_d = return_q;
    if (state_q == Starting) pc_d = entry_i;
  end

  kt_lattice_program u_program (
      .address_i(pc_d),
      .level_i,
      .instruction_o(fetched)
  );

  always_ff @(posedge clk_i) begin
    if (wipe_o) begin
      {instruction_q, pc_q, return_q, index_q, nonce_q} <= '0;
    end else begin
      if (advances || state_q == Starting) {instruction_q, pc_q} <= {fetched, pc_d};
      if (active && op == OpCall) return_q <= pc_q + 1'b1;
      if (active && op inside {OpLoop, OpJump}) begin
        index_q <= op == OpLoop && repeats ? index_q + 1'b1 : '0;
      end
      if (active && op == OpResetNonce) nonce_q <= '0;
      else if (move_o && instruction_q.source == SourceNonce) nonce_q <= nonce_q + 1'b1;
    end
  end

  assign refuses = state_q == Starting && refusal_i != ErrorNone;
  assign finishes = active && op == OpFinish && !moving_i && !giving_i;
  assign done_o = (refuses || finishes) && !abort_i;
  assign error_o = refuses ? refusal_i : finishes ? error_e'(instruction_q.value) : ErrorNone;
  assign busy_o = state_q != Idle;
  assign wipe_o = state_q == Wiping;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Wiping;
      wipe_row_o <= '0;
    end else begin
      wipe_row_o <= wipe_o ? wipe_row_o + 1'b1 : '0;
      case (state_q)
        Idle: if (start_i) state_q <= abort_i ? Wiping : Starting;
        Starting: state_q <= refuses || abort_i ? Wiping : Running;
        Running: if (finishes || abort_i) state_q <= Wiping;
        default: if (32'(wipe_row_o) == WipeRows - 1) state_q <= Idle;
      endcase
    end
  end
endmodule
