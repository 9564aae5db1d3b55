// The harness's way into the core, for traces and the debugger. Nothing here runs unless the harness
// calls it. This is the only file that knows the names inside the core.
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
    pc = soc.cpu.executed_pc;
    instruction = soc.cpu.executing;
    poised = soc.cpu.u_execute.valid_q && soc.cpu.retire_ready && !soc.cpu.trap.valid;
    poised &= !soc.cpu.interrupt.valid;
    leaving = soc.cpu.executed && soc.cpu.execute_ready;
    sleeping = soc.cpu.sleeping_o;
  endfunction

  // What the coming edge does. `cause` has mcause's interrupt bit in bit 4.
  function automatic void probe_retire(output int unsigned pc, output int unsigned value,
                                       output byte unsigned rd, output byte unsigned cause,
                                       output bit retires, output bit traps);
    {pc, value} = {soc.cpu.retiring_pc, soc.cpu.rd_value};
    {rd, cause} = {8'(soc.cpu.rd), 8'(soc.cpu.trap.cause)};
    {retires, traps} = {soc.cpu.retired, soc.cpu.trap.valid};
  endfunction

  function automatic int unsigned probe_register(input int unsigned index);
    if (index == 0) return 0;
    if (soc.cpu.retired && soc.cpu.rd == 5'(index)) return soc.cpu.rd_value;
    return soc.cpu.u_register_file.x_q[index];
  endfunction

  always @(posedge poke_i) begin
    int unsigned pc, index, value;
    probe_poke(pc, index, value);
    if (index != 0) soc.cpu.u_register_file.x_q[index] <= value;
    if (5'(index) == soc.cpu.rd) soc.cpu.u_retire.pending_q.rd <= '0;
    soc.cpu.u_execute.valid_q <= 1'b0;
    soc.cpu.u_execute.begun_q <= 1'b0;
    soc.cpu.u_fetch.pc_q <= pc;
    soc.cpu.u_fetch.queued_q <= '0;
    soc.cpu.u_fetch.stale_q <= soc.cpu.u_fetch.waiting_q;
  end
endmodule

// A poke is a second driver of the core's registers, on purpose. The waiver holds only in designs
// that have this file, and the macro hides its syntax from Verible.
`define KT_WAIVER `verilator_config lint_off -rule MULTIDRIVEN -file "*kt_cpu_*.sv" `verilog
`KT_WAIVER
