// The last stage: waits for memory's answer, then retires the instruction or takes its trap.
module kt_cpu_retire
  import kt_cpu_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic     valid_i,
    output logic     ready_o,
    input  word_t    pc_i,
    input  pending_t pending_i,
    input  word_t    result_i,

    input kt_mem_pkg::mem_rsp_t data_rsp_i,

    output logic      retired_o,
    output logic      answered_o,  // A coprocessor's access has succeeded.
    output trap_t     trap_o,
    output word_t     pc_o,
    output register_t rd_o,        // Zero if the stage is empty or has no result.
    output logic      load_o,      // value_o is not result_o.
    output word_t     result_o,    // result_i, from a register.
    output word_t     value_o      // For rd_o, with retired_o. A load's comes late.
);
  logic valid_q, accessing, failed, succeeded;
  pending_t pending_q;
  word_t pc_q, result_q;

  assign accessing = valid_q && (pending_q.load || pending_q.store) && !pending_q.trap.valid;
  assign failed = data_rsp_i.valid && data_rsp_i.error;
  assign ready_o = !accessing || data_rsp_i.valid;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_q <= 1'b0;
    else if (ready_o) valid_q <= valid_i;
  end

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      pending_q <= pending_i;
      pc_q <= pc_i;
      result_q <= result_i;
    end
  end

  always_comb begin
    trap_o = '{valid: valid_q && pending_q.trap.valid, cause: pending_q.trap.cause};
    if (failed) trap_o = '{valid: 1'b1, cause: pending_q.load ? CauseLoadFault : CauseStoreFault};
  end

  always_comb begin
    logic [15:0] half;
    logic [7:0] octet;
    logic extend;
    half = result_q[1] ? data_rsp_i.data[31:16] : data_rsp_i.data[15:0];
    octet = result_q[0] ? half[15:8] : half[7:0];
    extend = !pending_q.funct3[2];

    if (!pending_q.load) value_o = pending_q.store ? '0 : result_q;
    else if (pending_q.funct3[1]) value_o = data_rsp_i.data;
    else if (pending_q.funct3[0]) value_o = {{16{extend && half[15]}}, half};
    else value_o = {{24{extend && octet[7]}}, octet};
  end

  assign succeeded = valid_q && ready_o && !trap_o.valid;
  assign retired_o = succeeded && !pending_q.partial;
  assign answered_o = succeeded && pending_q.coprocessor;
  assign pc_o = pc_q;
  assign rd_o = valid_q ? pending_q.rd : '0;
  assign load_o = pending_q.load || pending_q.store;
  assign result_o = result_q;
endmodule
