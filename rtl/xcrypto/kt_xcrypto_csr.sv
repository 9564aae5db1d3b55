// mxcsr, which says who may use XCrypto and whether its registers have changed, and its shadow uxcsr.
module kt_xcrypto_csr
  import kt_coprocessor_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  offer_t offer_i,
    output step_t  step_o,

    input logic pending_i,  // An instruction has yet to write, so an access waits.
    input logic writes_i,
    input logic clears_i,   // With writes_i: it is xc.init.

    output logic allowed_o,  // The offer's mode may run XCrypto's instructions.
    output logic resets_o    // XCrypto is being switched on, which clears its registers.
);
  localparam logic [11:0] Mxcsr = 12'h7c0, Uxcsr = 12'hcc0;
  localparam word_t Features = 32'h0000_ffe0;  // Every class, and every width of lane.
  localparam logic [1:0] Off = 2'd0, Initial = 2'd1, Dirty = 2'd3;

  typedef struct packed {
    logic [1:0] xs;
    logic reserved, s, u;
  } status_t;

  status_t status_q, status_d;
  kt_cpu_pkg::instruction_t instruction;
  logic [11:0] address;

  assign instruction = offer_i.instruction;
  assign address = {instruction.funct7, instruction.rs2};
  assign allowed_o = status_q.xs != Off && (offer_i.machine || status_q.u);

  function automatic status_t written();
    status_t operand = instruction.funct3[2] ? instruction.rs1 : offer_i.rs1[4:0];
    operand.reserved = 1'b0;
    if (!instruction.funct3[1]) return operand;
    return instruction.funct3[0] ? status_q & ~operand : status_q | operand;
  endfunction

  always_comb begin
    {step_o, resets_o, status_d} = '0;
    if (offer_i.valid && instruction.opcode == kt_cpu_pkg::OpcodeSystem) begin
      status_d = written();
      if (address == Mxcsr) step_o.accepted = offer_i.machine && (status_d.s || !status_d.u);
      if (address == Uxcsr) step_o.accepted = instruction.funct3[1] && instruction.rs1 == 0;
      if (instruction.funct3[1:0] == 0) step_o.accepted = 1'b0;
      if (step_o.accepted && !pending_i) begin
        {step_o.done, step_o.writes_rd} = '1;
        if (address == Mxcsr || status_q.u) step_o.result = Features | 32'(status_q);
        resets_o = status_q.xs == Off && status_d.xs == Initial;
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) status_q <= '{xs: Initial, default: '0};
    else if (writes_i) status_q.xs <= clears_i ? Initial : Dirty;
    else if (step_o.done && address == Mxcsr) status_q <= status_d;
  end

  logic unused;
  assign unused = ^{offer_i.rs1[31:5], offer_i.rs2, instruction.rd};
endmodule
