// The execute stage: computes a result, resolves jumps, sends loads and stores, and finds traps.
//
// An instruction has no effect until the cycle in which it leaves, and it leaves only once the one
// before it is sure to retire. That is what makes traps precise. A coprocessor's instruction may
// stay for many steps, and each of its accesses goes on to the retire stage as a load or store does.
module kt_cpu_execute
  import kt_cpu_pkg::*;
#(
    parameter bit Minimal = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    // From decode.
    input  logic          valid_i,
    output logic          ready_o,
    input  word_t         pc_i,
    input  fetch_status_t status_i,
    input  instruction_t  instruction_i,
    input  control_t      control_i,
    input  word_t         immediate_i,
    input  word_t         rs1_i,
    input  word_t         rs2_i,

    // To the retire stage.
    output logic     valid_o,    // Only with ready_i.
    input  logic     ready_i,
    output word_t    pc_o,
    output pending_t pending_o,
    output word_t    result_o,   // Or the address of a load or store, or a trap's mtval.

    // From the retire stage.
    input register_t retiring_rd_i,
    input logic      retiring_load_i,
    input word_t     retiring_result_i,  // Early, but not a load's.
    input word_t     retiring_value_i,   // Late.
    input logic      flush_i,            // It traps.

    output logic  redirect_o,
    output word_t redirect_pc_o,

    output kt_mem_pkg::mem_req_t data_req_o,
    input  logic                 data_denied_i, // The PMP's verdict on its address, valid or not.

    output kt_coprocessor_pkg::offer_t offer_o,
    input  kt_coprocessor_pkg::step_t  step_i,

    // To and from the CSRs.
    output instruction_t instruction_o,
    output logic         csr_access_o,
    output logic         csr_commit_o,
    output word_t        csr_operand_o,
    input  word_t        csr_value_i,
    input  logic         csr_illegal_i,
    input  logic         csr_refetch_i,   // The access makes what was fetched after it stale.
    input  logic         machine_i,
    input  logic         data_machine_i,  // The mode of loads and stores.
    input  logic         wfi_illegal_i,
    output logic         mret_o,
    input  word_t        mepc_i,
    input  word_t        mtvec_i,
    input  trap_t        interrupt_i,
    input  logic         wake_i,

    output logic sleeping_o
);
  logic valid_q;
  logic begun_q;  // It has taken a cycle or more, and an interrupt waits for its end.
  logic rs1_retiring_q, rs2_retiring_q;  // The operand is the retire stage's result.
  word_t pc_q, immediate_q, rs1_q, rs2_q;
  fetch_status_t status_q;
  instruction_t instruction_q;
  control_t control_q;

  kind_e kind;
  logic [2:0] funct3;
  assign kind = control_q.kind;
  assign funct3 = instruction_q.funct3;

  // Operands. A loaded value comes late in the cycle: in time for the ALU, a branch and a store's
  // data, which take rs1 and rs2. Everything else takes the early ones, and waits for a load.
  // In an FPGA, whose RAM is slow, they wait too.
  localparam bit AllWait = kt_tech_pkg::IsFpga;

  logic awaits_load;
  word_t rs1, rs2, late_rs1, late_rs2, early_rs1, early_rs2;

  assign late_rs1 = rs1_retiring_q ? retiring_value_i : rs1_q;
  assign late_rs2 = rs2_retiring_q ? retiring_value_i : rs2_q;
  assign early_rs1 = rs1_retiring_q ? retiring_result_i : rs1_q;
  assign early_rs2 = rs2_retiring_q ? retiring_result_i : rs2_q;
  assign {rs1, rs2} = AllWait ? {early_rs1, early_rs2} : {late_rs1, late_rs2};

  always_comb begin
    case (kind)
      KindLoad, KindStore, KindJalr, KindUnary, KindCsr: awaits_load = rs1_retiring_q;
      KindCrypto, KindMultiply, KindDivide, KindCoprocessor: begin
        awaits_load = rs1_retiring_q || rs2_retiring_q;
      end
      default: awaits_load = 1'b0;
    endcase
    if (AllWait) awaits_load = rs1_retiring_q || rs2_retiring_q;
    awaits_load &= retiring_load_i;
  end

  // Arithmetic.
  logic less, equal, divide, divided;
  word_t alu_result, unary_result, crypto_result, product, quotient, target, pc_relative;

  kt_cpu_alu u_alu (
      .op_i(control_q.alu_op),
      .a_i(rs1),
      .b_i(control_q.alu_immediate ? immediate_q : rs2),
      .result_o(alu_result),
      .less_o(less),
      .equal_o(equal)
  );

  kt_cpu_unary u_unary (
      .op_i(control_q.unary_op),
      .a_i(early_rs1),
      .result_o(unary_result)
  );

  if (Minimal) begin : g_minimal
    logic unused_op;

    assign unused_op = ^control_q.crypto_op;
    assign {crypto_result, product, quotient, divided} = '0;
  end else begin : g_full
    kt_cpu_crypto u_crypto (
        .op_i(control_q.crypto_op),
        .byte_select_i(instruction_q.funct7[6:5]),
        .a_i(early_rs1),
        .b_i(early_rs2),
        .result_o(crypto_result)
    );

    kt_cpu_multiplier u_multiplier (
        .op_i(funct3[1:0]),
        .a_i(early_rs1),
        .b_i(early_rs2),
        .result_o(product)
    );

    kt_cpu_divider u_divider (
        .clk_i,
        .rst_ni,
        .run_i(divide),
        .op_i(funct3[1:0]),
        .a_i(early_rs1),
        .b_i(early_rs2),
        .done_o(divided),
        .result_o(quotient)
    );
  end

  assign target = early_rs1 + immediate_q;

  // The access to memory, whether the core's own or a coprocessor's.
  kt_coprocessor_pkg::access_t access;
  logic offered, accesses;

  assign offered = kind == KindCoprocessor;
  assign accesses = access.load || access.store;

  always_comb begin
    access = '{kind == KindLoad, kind == KindStore, funct3[1:0], target, rs2};
    if (offered) access = step_i.access;
  end

  // For a branch, the way that fetch did not go. For a jump, the return address.
  always_comb begin
    word_t offset;
    offset = status_q.compressed ? 32'd2 : 32'd4;
    if (kind == KindAuipc || kind == KindBranch && !control_q.predicted) offset = immediate_q;
    pc_relative = pc_q + offset;
  end

  // Traps, in order of priority. A bad address and a coprocessor's refusal show too late to
  // count as `refused`.
  logic illegal, refused, misaligned;
  trap_t trap;
  word_t trap_value;

  assign illegal = kind == KindIllegal || csr_illegal_i || kind == KindMret && !machine_i ||
      kind == KindWfi && wfi_illegal_i ||
      Minimal && kind inside {KindCrypto, KindMultiply, KindDivide};
  assign misaligned = kt_coprocessor_pkg::is_misaligned(access);

  always_comb begin
    refused = 1'b1;
    trap = '{valid: 1'b1, cause: machine_i ? CauseMachineEcall : CauseUserEcall};
    trap_value = '0;
    if (interrupt_i.valid && !begun_q) begin
      trap.cause = interrupt_i.cause;
    end else if (status_q.fault != '0) begin
      trap.cause = CauseFetchFault;
      trap_value = status_q.fault[0] ? pc_q : pc_q + 32'd2;
    end else if (illegal) begin
      trap.cause = CauseIllegal;
      trap_value = instruction_q;
    end else if (kind == KindEbreak) begin
      trap.cause = CauseBreakpoint;
      trap_value = pc_q;
    end else if (kind != KindEcall) begin
      refused = 1'b0;
      trap.valid = accesses ? misaligned || data_denied_i : offered && !step_i.accepted;
      if (access.load) trap.cause = misaligned ? CauseLoadMisaligned : CauseLoadFault;
      else if (access.store) trap.cause = misaligned ? CauseStoreMisaligned : CauseStoreFault;
      else trap.cause = CauseIllegal;
    end
  end

  // Progress.
  logic free, act, unfinished;

  assign free = valid_q && ready_i && !flush_i && !awaits_load;
  assign act = free && !refused;
  assign divide = act && kind == KindDivide;
  assign unfinished = divide && !divided || act && kind == KindWfi && !wake_i ||
      offer_o.valid && step_i.accepted && !step_i.done;
  assign valid_o = free && (!unfinished || accesses);
  assign ready_o = !valid_q || free && !unfinished;
  assign sleeping_o = begun_q && kind == KindWfi;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      valid_q <= 1'b0;
      begun_q <= 1'b0;
    end else begin
      valid_q <= !redirect_o && (valid_i || !ready_o);
      begun_q <= unfinished || begun_q && !ready_i;
    end
  end

  // What an instruction that enters on this edge will find in the retire stage.
  register_t ahead_rd;
  assign ahead_rd = !ready_i ? retiring_rd_i : valid_q ? pending_o.rd : '0;

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      pc_q <= pc_i;
      status_q <= status_i;
      instruction_q <= instruction_i;
      control_q <= control_i;
      immediate_q <= immediate_i;
      {rs1_q, rs2_q} <= {rs1_i, rs2_i};
      rs1_retiring_q <= ahead_rd != '0 && ahead_rd == instruction_i.rs1;
      rs2_retiring_q <= ahead_rd != '0 && ahead_rd == instruction_i.rs2;
    end else if (ready_i) begin
      {rs1_q, rs2_q} <= {late_rs1, late_rs2};
      {rs1_retiring_q, rs2_retiring_q} <= '0;
    end
  end

  // Jumps that fetch did not foresee.
  always_comb begin
    logic taken;
    taken = (funct3[2] ? less : equal) != funct3[0];

    if (kind == KindBranch) redirect_o = act && taken != control_q.predicted;
    else redirect_o = act && (kind inside {KindJalr, KindMret, KindFenceI} || csr_refetch_i);
    redirect_o |= flush_i;

    if (flush_i) redirect_pc_o = mtvec_i;
    else if (kind == KindJalr) redirect_pc_o = {target[31:1], 1'b0};
    else if (kind == KindMret) redirect_pc_o = mepc_i;
    else redirect_pc_o = pc_relative;
  end

  // Loads and stores.
  logic requests;
  assign requests = act && accesses && !misaligned && !data_denied_i;
  assign data_req_o = kt_coprocessor_pkg::to_memory(access, requests, data_machine_i);

  assign offer_o = '{
          valid: act && offered,
          machine: machine_i,
          instruction: instruction_q,
          rs1: early_rs1,
          rs2: early_rs2
      };

  assign instruction_o = instruction_q;
  assign csr_access_o = kind == KindCsr;
  assign csr_commit_o = act && kind == KindCsr;
  assign csr_operand_o = early_rs1;
  assign mret_o = act && kind == KindMret;

  assign pc_o = pc_q;
  assign pending_o = '{
          trap: trap,
          load: access.load,
          store: access.store,
          coprocessor: offered && accesses,
          partial: unfinished,
          funct3: {funct3[2] || offered, access.size},
          rd: control_q.writes_rd && (!offered || step_i.writes_rd) ? instruction_q.rd : '0
      };

  always_comb begin
    case (kind)
      KindAlu: result_o = alu_result;
      KindUnary: result_o = unary_result;
      KindCrypto: result_o = crypto_result;
      KindMultiply: result_o = product;
      KindDivide: result_o = quotient;
      KindLoad, KindStore: result_o = target;
      KindCoprocessor:
      result_o = accesses ? access.address : step_i.accepted ? step_i.result : instruction_q;
      KindCsr: result_o = csr_value_i;
      default: result_o = pc_relative;
    endcase
    if (refused) result_o = trap_value;
  end
endmodule
