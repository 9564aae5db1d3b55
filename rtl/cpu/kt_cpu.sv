// A pipelined RV32 core. docs/cpu.md lists its extensions and its timing.
//
//   fetch     sends an address
//   decode    aligns, expands and decodes the answer, reads registers, and predicts jumps
//   execute   computes, resolves branches, and sends a load or store
//   retire    takes memory's answer, then writes the register or takes the trap
module kt_cpu
  import kt_cpu_pkg::*;
#(
    parameter logic [31:0] BootAddress = 32'h0,
    parameter bit Minimal = 1'b0  // No multiplier, divider, Zbc, Zbkx, AES, SHA-512 or PMP.
) (
    input logic clk_i,
    input logic rst_ni,

    output kt_mem_pkg::mem_req_t fetch_req_o,  // May run ahead of the program, or astray.
    input  kt_mem_pkg::mem_rsp_t fetch_rsp_i,
    output kt_mem_pkg::mem_req_t data_req_o,   // In program order, and never speculative.
    input  kt_mem_pkg::mem_rsp_t data_rsp_i,

    output kt_coprocessor_pkg::offer_t  offer_o,
    input  kt_coprocessor_pkg::step_t   step_i,   // All zeros if there is no coprocessor.
    output kt_coprocessor_pkg::answer_t answer_o,

    input  logic timer_irq_i,     // All three are levels, synchronous to clk_i.
    input  logic external_irq_i,
    input  logic software_irq_i,
    output logic sleeping_o       // WFI is waiting, and no load or store is.
);
  // Decode
  logic fetched, execute_ready;
  word_t pc, bits, immediate, jump_offset, rs1, rs2;
  fetch_status_t status;
  instruction_t instruction;
  control_t control;

  // Execute
  logic executed, retire_ready, redirect, csr_access, csr_commit, csr_illegal, mret, wake;
  word_t redirect_pc, executed_pc, result, csr_operand, csr_value, mepc;
  instruction_t executing;
  pending_t pending;
  trap_t interrupt;

  // Retire
  logic retired, answered, loading;
  register_t rd;
  word_t rd_value, retiring_result, retiring_pc, mtvec;
  trap_t trap;

  // Protection
  logic fetch_denied, data_denied, wfi_illegal, pmp_access, pmp_write;
  word_t pmp_written, pmp_value;
  kt_cpu_pmp_pkg::granule_t fetch_granule;
  privilege_t privilege;

  kt_cpu_fetch #(
      .BootAddress(BootAddress)
  ) u_fetch (
      .clk_i,
      .rst_ni,
      .req_o(fetch_req_o),
      .rsp_i(fetch_rsp_i),
      .privileged_i(privilege.fetch),
      .granule_o(fetch_granule),
      .denied_i(fetch_denied),
      .valid_o(fetched),
      .ready_i(execute_ready),
      .pc_o(pc),
      .bits_o(bits),
      .status_o(status),
      .predict_i(control.predicted),
      .predict_offset_i(jump_offset),
      .redirect_i(redirect),
      .redirect_pc_i(redirect_pc)
  );

  kt_cpu_expander u_expander (
      .bits_i(bits),
      .instruction_o(instruction)
  );

  kt_cpu_decoder u_decoder (
      .instruction_i(instruction),
      .control_o(control),
      .immediate_o(immediate),
      .jump_offset_o(jump_offset)
  );

  kt_cpu_register_file u_register_file (
      .clk_i,
      .rs1_i(instruction.rs1),
      .rs2_i(instruction.rs2),
      .rs1_value_o(rs1),
      .rs2_value_o(rs2),
      .write_i(retired),
      .rd_i(rd),
      .rd_value_i(rd_value)
  );

  kt_cpu_execute #(
      .Minimal(Minimal)
  ) u_execute (
      .clk_i,
      .rst_ni,
      .valid_i(fetched),
      .ready_o(execute_ready),
      .pc_i(pc),
      .status_i(status),
      .instruction_i(instruction),
      .control_i(control),
      .immediate_i(immediate),
      .rs1_i(rs1),
      .rs2_i(rs2),
      .valid_o(executed),
      .ready_i(retire_ready),
      .pc_o(executed_pc),
      .pending_o(pending),
      .result_o(result),
      .retiring_rd_i(rd),
      .retiring_load_i(loading),
      .retiring_result_i(retiring_result),
      .retiring_value_i(rd_value),
      .flush_i(trap.valid),
      .redirect_o(redirect),
      .redirect_pc_o(redirect_pc),
      .data_req_o,
      .data_denied_i(data_denied),
      .offer_o,
      .step_i,
      .instruction_o(executing),
      .csr_access_o(csr_access),
      .csr_commit_o(csr_commit),
      .csr_operand_o(csr_operand),
      .csr_value_i(csr_value),
      .csr_illegal_i(csr_illegal),
      .csr_refetch_i(pmp_access),
      .machine_i(privilege.current),
      .data_machine_i(privilege.data),
      .wfi_illegal_i(wfi_illegal),
      .mret_o(mret),
      .mepc_i(mepc),
      .mtvec_i(mtvec),
      .interrupt_i(interrupt),
      .wake_i(wake),
      .sleeping_o
  );

  kt_cpu_retire u_retire (
      .clk_i,
      .rst_ni,
      .valid_i(executed),
      .ready_o(retire_ready),
      .pc_i(executed_pc),
      .pending_i(pending),
      .result_i(result),
      .data_rsp_i,
      .retired_o(retired),
      .answered_o(answered),
      .trap_o(trap),
      .pc_o(retiring_pc),
      .rd_o(rd),
      .load_o(loading),
      .result_o(retiring_result),
      .value_o(rd_value)
  );

  assign answer_o = '{valid: answered, cancel: trap.valid, data: rd_value};

  kt_cpu_csr u_csr (
      .clk_i,
      .rst_ni,
      .access_i(csr_access),
      .commit_i(csr_commit),
      .instruction_i(executing),
      .operand_i(csr_operand),
      .value_o(csr_value),
      .illegal_o(csr_illegal),
      .retired_i(retired),
      .trap_i(trap),
      .trap_pc_i(retiring_pc),
      .trap_value_i(retiring_result),
      .mret_i(mret),
      .pmp_access_o(pmp_access),
      .pmp_write_o(pmp_write),
      .pmp_written_o(pmp_written),
      .pmp_value_i(pmp_value),
      .privilege_o(privilege),
      .wfi_illegal_o(wfi_illegal),
      .mtvec_o(mtvec),
      .mepc_o(mepc),
      .timer_irq_i,
      .external_irq_i,
      .software_irq_i,
      .interrupt_o(interrupt),
      .wake_o(wake)
  );

  if (Minimal) begin : g_open
    logic unused_pmp;

    assign unused_pmp = ^{pmp_write, pmp_written, fetch_granule};
    assign {pmp_value, fetch_denied, data_denied} = '0;
  end else begin : g_protected
    kt_cpu_pmp u_pmp (
        .clk_i,
        .rst_ni,
        .csr_access_i(pmp_access),
        .csr_write_i(pmp_write),
        .csr_i({executing.funct7, executing.rs2}),
        .csr_written_i(pmp_written),
        .csr_value_o(pmp_value),
        .fetch_granule_i(fetch_granule),
        .fetch_machine_i(privilege.current),
        .fetch_denied_o(fetch_denied),
        .data_granule_i(data_req_o.address[31:5]),
        .data_machine_i(privilege.data),
        .data_write_i(data_req_o.write),
        .data_denied_o(data_denied)
    );
  end
endmodule
