// The harness's way into the core, for traces and the debugger. Nothing here runs unless the harness
// calls it. This is the only file that knows the names inside the core.
`ifdef KT_DOMAINS
`define KT_CPU subsystem.g_domain[0].soc.cpu
`else
`define KT_CPU soc.cpu
`endif

module kt_sim_probe (
    // A rising edge sets the register that probe_poke names, and starts the core again at its pc.
    // It may come only while the instruction in the execute stage has had no effect.
    input logic poke_i
);
  import "DPI-C" function void probe_poke(
    output int unsigned pc,
    output int unsigned index,
    output int unsigned value
  );

  export "DPI-C" function probe_execute;
  export "DPI-C" function probe_retire;
  export "DPI-C" function probe_register;

  // `poised`: every instruction before this one is done, or retires on the coming edge.
  function automatic void probe_execute(output int unsigned pc, output int unsigned instruction,
                                        output bit poised, output bit leaving, output bit sleeping);
    pc = `KT_CPU.executed_pc;
    instruction = `KT_CPU.executing;
    poised = `KT_CPU.u_execute.valid_q && `KT_CPU.retire_ready && !`KT_CPU.trap.valid;
    poised &= !`KT_CPU.interrupt.valid;
    leaving = `KT_CPU.executed && `KT_CPU.execute_ready;
    sleeping = `KT_CPU.sleeping_o;
  endfunction

  // What the coming edge does. `cause` has mcause's interrupt bit in bit 4.
  function automatic void probe_retire(output int unsigned pc, output int unsigned value,
                                       output byte unsigned rd, output byte unsigned cause,
                                       output bit retires, output bit traps);
    {pc, value} = {`KT_CPU.retiring_pc, `KT_CPU.rd_value};
    {rd, cause} = {8'(`KT_CPU.rd), 8'(`KT_CPU.trap.cause)};
    {retires, traps} = {`KT_CPU.retired, `KT_CPU.trap.valid};
  endfunction

  function automatic int unsigned probe_register(input int unsigned index);
    if (index == 0) return 0;
    if (`KT_CPU.retired && `KT_CPU.rd == 5'(index)) return `KT_CPU.rd_value;
    return `KT_CPU.u_register_file.x_q[index];
  endfunction

  always @(posedge poke_i) begin
    int unsigned pc, index, value;
    probe_poke(pc, index, value);
    if (index != 0) `KT_CPU.u_register_file.x_q[index] <= value;
    if (5'(index) == `KT_CPU.rd) `KT_CPU.u_retire.pending_q.rd <= '0;
    `KT_CPU.u_execute.valid_q <= 1'b0;
    `KT_CPU.u_execute.begun_q <= 1'b0;
    `KT_CPU.u_fetch.pc_q <= pc;
    `KT_CPU.u_fetch.queued_q <= '0;
    `KT_CPU.u_fetch.stale_q <= `KT_CPU.u_fetch.waiting_q;
  end
endmodule

// A poke is a second driver of the core's registers, on purpose. The waiver holds only in designs
// that have this file, and the macro hides its syntax from Verible.
`define KT_WAIVER `verilator_config lint_off -rule MULTIDRIVEN -file "*kt_cpu_*.sv" `verilog
`KT_WAIVER
