// The core's coprocessor port. docs/coprocessor.md has the timing.
//
// The core offers an instruction from its execute stage, only once every earlier one is sure to
// retire. In each cycle of the offer the coprocessor replies, within that cycle, with one step. The
// offer pauses while memory stalls, and no interrupt comes between two steps.
package kt_coprocessor_pkg;
  typedef struct packed {
    logic valid;
    logic machine;  // Otherwise user mode.
    kt_cpu_pkg::instruction_t instruction;  // A custom opcode, a custom CSR, or `seed`.
    logic [31:0] rs1, rs2;
  } offer_t;

  // The core checks it against the PMP and for alignment, as it does its own.
  typedef struct packed {
    logic load, store;
    logic [1:0] size;  // 2^size bytes, 4 at most.
    logic [31:0] address;
    logic [31:0] data;  // In the low bits.
  } access_t;

  // All zeros for an instruction that is not this coprocessor's, so that several can be ORed.
  typedef struct packed {
    logic accepted;  // If it is low in any step, the instruction traps as illegal.
    logic done;  // This is the last step.
    logic writes_rd;  // Only with done. If that step has an access, it is a store and rd gets zero.
    logic [31:0] result;
    access_t access;
  } step_t;

  // Each access gets `valid` or `cancel`, no later than the next step of any instruction. So does
  // one in a last step: an instruction should change no state until its accesses have succeeded.
  typedef struct packed {
    logic valid;
    logic cancel;  // The core traps, and ends the offer if there is one.
    logic [31:0] data;  // A load's, extended with zeros. It comes late in the cycle.
  } answer_t;

  function automatic logic is_misaligned(access_t access);
    return (access.address[1:0] & {access.size[1], access.size != 0}) != 0;
  endfunction

  // An access as a memory takes it, with the data in the lanes that it names.
  function automatic kt_mem_pkg::mem_req_t to_memory(access_t access, logic valid,
                                                     logic privileged);
    kt_mem_pkg::mem_req_t req;
    {req.valid, req.write, req.privileged} = {valid, access.store, privileged};
    {req.strobe, req.address, req.data} = {4'b1111, access.address, access.data};
    if (!access.size[1]) begin
      req.strobe = (access.size[0] ? 4'b0011 : 4'b0001) << access.address[1:0];
      req.data = access.size[0] ? {2{access.data[15:0]}} : {4{access.data[7:0]}};
    end
    return req;
  endfunction
endpackage
