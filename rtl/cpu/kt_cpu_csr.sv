// The privilege mode, and the control and status registers (privileged manual, chapter 3).
module kt_cpu_csr
  import kt_cpu_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The instruction in the execute stage.
    input  logic         access_i,       // It is one of Zicsr.
    input  logic         commit_i,       // It is, and it takes effect on this edge.
    input  instruction_t instruction_i,
    input  word_t        operand_i,      // rs1.
    output word_t        value_o,
    output logic         illegal_o,
    input  logic         mret_i,

    // The instruction in the retire stage.
    input logic  retired_i,
    input trap_t trap_i,
    input word_t trap_pc_i,
    input word_t trap_value_i,

    // The PMP keeps its own registers.
    output logic  pmp_access_o,
    output logic  pmp_write_o,
    output word_t pmp_written_o,
    input  word_t pmp_value_i,

    output privilege_t privilege_o,
    output logic       wfi_illegal_o,
    output word_t      mtvec_o,
    output word_t      mepc_o,

    input  logic  timer_irq_i,
    input  logic  external_irq_i,
    input  logic  software_irq_i,
    output trap_t interrupt_o,
    output logic  wake_o           // An enabled interrupt is pending, whatever mstatus.MIE says.
);
  typedef enum logic [11:0] {
    Mstatus = 12'h300,
    Misa = 12'h301,
    Mie = 12'h304,
    Mtvec = 12'h305,
    Mcounteren = 12'h306,
    Menvcfg = 12'h30a,
    Mstatush = 12'h310,
    Menvcfgh = 12'h31a,
    Mscratch = 12'h340,
    Mepc = 12'h341,
    Mcause = 12'h342,
    Mtval = 12'h343,
    Mip = 12'h344,
    Mseccfg = 12'h747,
    Mseccfgh = 12'h757,
    Mcycle = 12'hb00,
    Minstret = 12'hb02,
    Mcycleh = 12'hb80,
    Minstreth = 12'hb82,
    Cycle = 12'hc00,
    Instret = 12'hc02,
    Cycleh = 12'hc80,
    Instreth = 12'hc82
  } csr_e;

  typedef struct packed {
    logic external;
    logic timer;
    logic software;
  } interrupts_t;

  // The fields of mstatus. MPP is high for machine mode.
  typedef struct packed {logic tw, mprv, mpp, mpie, mie;} status_t;

  function automatic word_t extensions(logic [4:0][7:0] letters);
    word_t bits = '0;
    for (int i = 0; i < 5; i++) bits |= 32'd1 << (letters[i] - "A");
    return bits;
  endfunction

  localparam word_t Rv32 = 32'h4000_0000;
  localparam word_t Isa = Rv32 | extensions("IMCBU");

  // The ranges are the event counters, their selectors, and mvendorid to mconfigptr.
  function automatic logic always_zero(logic [11:0] csr);
    return csr inside {Mstatush, Menvcfg, Menvcfgh, Mseccfg, Mseccfgh} ||
        csr inside {[12'hb03 : 12'hb1f], [12'hb83 : 12'hb9f]} ||
        csr inside {[12'h323 : 12'h33f], [12'hf11 : 12'hf15]};
  endfunction

  function automatic word_t spread(interrupts_t lines);
    return 32'({lines.external, 3'b0, lines.timer, 3'b0, lines.software, 3'b0});
  endfunction

  function automatic word_t mstatus(status_t s);
    return 32'({s.tw, 3'b0, s.mprv, 4'b0, {2{s.mpp}}, 3'b0, s.mpie, 3'b0, s.mie, 3'b0});
  endfunction

  // A mode that the core lacks becomes user mode.
  function automatic status_t status(word_t bits);
    return '{tw: bits[21], mprv: bits[17], mpp: &bits[12:11], mpie: bits[7], mie: bits[3]};
  endfunction

  logic machine_q, machine_d;
  status_t status_q;
  logic user_cycle_q, user_instret_q;  // mcounteren.CY and IR.
  interrupts_t mie_q, mip_q;
  logic [31:2] mtvec_q;
  logic [31:1] mepc_q;
  logic [4:0] mcause_q;
  word_t mscratch_q, mtval_q;
  logic [63:0] mcycle_q, minstret_q, minstret;
  logic minstret_written_q;  // The instruction that wrote it does not count as well.

  logic [11:0] address;
  logic writes;
  word_t written;

  assign address = {instruction_i.funct7, instruction_i.rs2};
  assign writes = !instruction_i.funct3[1] || instruction_i.rs1 != '0;
  assign minstret = retired_i && !minstret_written_q ? minstret_q + 64'd1 : minstret_q;
  assign mtvec_o = {mtvec_q, 2'b0};
  assign mepc_o = {mepc_q, 1'b0};

  assign pmp_access_o = access_i && address inside {[Pmpcfg0 : Pmpaddr63]};
  assign pmp_write_o = pmp_access_o && commit_i && writes;
  assign pmp_written_o = written;

  assign machine_d = trap_i.valid || (mret_i ? status_q.mpp : machine_q);
  assign privilege_o = '{
          current: machine_q,
          fetch: machine_d,
          data: status_q.mprv ? status_q.mpp : machine_q
      };
  assign wfi_illegal_o = !machine_q && status_q.tw;

  function automatic logic open_to_user();
    return address inside {Cycle, Cycleh} && user_cycle_q ||
        address inside {Instret, Instreth} && user_instret_q;
  endfunction

  always_comb begin
    word_t operand;
    operand = instruction_i.funct3[2] ? 32'(instruction_i.rs1) : operand_i;
    value_o = '0;
    written = operand;
    illegal_o = 1'b0;

    if (access_i) begin
      case (address)
        Mstatus: value_o = mstatus(status_q);
        Misa: value_o = Isa;
        Mie: value_o = spread(mie_q);
        Mtvec: value_o = mtvec_o;
        Mcounteren: value_o = 32'({user_instret_q, 1'b0, user_cycle_q});
        Mscratch: value_o = mscratch_q;
        Mepc: value_o = mepc_o;
        Mcause: value_o = {mcause_q[4], 27'b0, mcause_q[3:0]};
        Mtval: value_o = mtval_q;
        Mip: value_o = spread(mip_q);
        Mcycle, Cycle: value_o = mcycle_q[31:0];
        Mcycleh, Cycleh: value_o = mcycle_q[63:32];
        Minstret, Instret: value_o = minstret[31:0];
        Minstreth, Instreth: value_o = minstret[63:32];
        default: begin
          value_o = pmp_value_i;
          illegal_o = !pmp_access_o && !always_zero(address);
        end
      endcase
      if (!machine_q && !open_to_user()) illegal_o = 1'b1;
      if (writes && address[11:10] == 2'b11) illegal_o = 1'b1;  // Read-only.
      if (instruction_i.funct3[1]) begin
        written = instruction_i.funct3[0] ? value_o & ~operand : value_o | operand;
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      machine_q <= 1'b1;
      status_q <= '{mpp: 1'b1, default: 1'b0};
      {mie_q, mip_q, user_cycle_q, user_instret_q} <= '0;
      {mtvec_q, mepc_q, mcause_q, mtval_q, mscratch_q} <= '0;
      {mcycle_q, minstret_q, minstret_written_q} <= '0;
    end else begin
      machine_q <= machine_d;
      mip_q <= '{external: external_irq_i, timer: timer_irq_i, software: software_irq_i};
      mcycle_q <= mcycle_q + 64'd1;
      minstret_q <= minstret;
      minstret_written_q <= 1'b0;

      if (trap_i.valid) begin
        {status_q.mpp, status_q.mpie, status_q.mie} <= {machine_q, status_q.mie, 1'b0};
        mepc_q <= trap_pc_i[31:1];
        mcause_q <= trap_i.cause;
        mtval_q <= trap_value_i;
      end else if (mret_i) begin
        {status_q.mpp, status_q.mpie, status_q.mie} <= {1'b0, 1'b1, status_q.mpie};
        if (!status_q.mpp) status_q.mprv <= 1'b0;
      end else if (commit_i && writes) begin
        case (address)
          Mstatus: status_q <= status(written);
          Mie: mie_q <= '{external: written[11], timer: written[7], software: written[3]};
          Mtvec: mtvec_q <= written[31:2];
          Mcounteren: {user_instret_q, user_cycle_q} <= {written[2], written[0]};
          Mscratch: mscratch_q <= written;
          Mepc: mepc_q <= written[31:1];
          Mcause: mcause_q <= {written[31], written[3:0]};
          Mtval: mtval_q <= written;
          Mcycle: mcycle_q <= {mcycle_q[63:32], written};
          Mcycleh: mcycle_q <= {written, mcycle_q[31:0]};
          Minstret: minstret_q[31:0] <= written;
          Minstreth: minstret_q[63:32] <= written;
          default: ;
        endcase
        minstret_written_q <= address inside {Minstret, Minstreth};
      end
    end
  end

  interrupts_t raised;
  assign raised = mip_q & mie_q;
  assign wake_o = raised != '0;
  assign interrupt_o = '{
          valid: wake_o && (status_q.mie || !machine_q),
          cause: raised.external ? CauseExternal : raised.software ? CauseSoftware : CauseTimer
      };

  logic unused;
  assign unused = ^{instruction_i.rd, instruction_i.opcode, trap_pc_i[0]};
endmodule
