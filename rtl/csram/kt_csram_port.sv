// The computing bank's registers. What it lets through has been checked; what it refuses changes
// nothing but the error in STATUS.
module kt_csram_port
  import kt_codes_pkg::*;
  import kt_csram_pkg::*;
  import kt_csram_regs_map_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  kt_mem_pkg::mem_req_t held_req_i,  // Held until the cycle of its response.
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    output logic                 irq_o,

    output logic       valid_o,
    output operation_t operation_o,
    input  logic       ready_i,

    output logic                  start_o,
    output csram_sequence_e       sequence_o,
    output index_t          [3:0] arguments_o,
    output position_t             degree_o,
    input  logic                  busy_i,
    input  logic                  ended_i
);
  kt_csram_regs_pkg::kt_csram_regs__in_t hw_in;
  kt_csram_regs_pkg::kt_csram_regs__out_t hw_out;
  kt_reg_pkg::reg_req_t req;
  kt_reg_pkg::reg_rsp_t rsp;
  error_e error_q, objection;
  logic operates, starts, done_q, whole;
  logic [31:0] word;
  logic [3:0][7:0] arguments;
  logic [7:0] name;
  logic [15:0] degree;

  assign word = held_req_i.data;
  assign whole = held_req_i.address[27:16] == 0 && (!held_req_i.write || held_req_i.strobe == '1);
  assign req = '{
          valid: held_req_i.valid && !done_q,
          write: held_req_i.write,
          owner: OwnerSupervisor,
          address: whole ? held_req_i.address[15:0] : kt_reg_pkg::Nowhere,
          data: word
      };

  kt_csram_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(req),
      .rsp_o(rsp),
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  // Both commands act in the cycle of their write, so they are read from the bus.
  assign operates = hw_out.operation.target.swmod;
  assign starts = hw_out.start.name.swmod;
  assign name = word[StartNameBit+:8];
  assign degree = word[StartDegreeBit+:16];
  assign arguments = hw_out.arguments.rows.value;

  assign operation_o = '{
          kept: hw_out.detail.kept.value,
          position: hw_out.detail.position.value,
          unit: csram_unit_e'(word[OperationUnitBit+:4]),
          lookup: word[OperationLookupBit],
          source: csram_source_e'(word[OperationSourceBit+:3]),
          b: word[OperationBBit+:8],
          a: word[OperationABit+:8],
          target: word[OperationTargetBit+:8]
      };

  function automatic error_e operation_error(operation_t op);
    logic two_rows = op.source inside {CsramSourceAnd, CsramSourceOr, CsramSourceXor};
    int b_limit = Rows;
    if (op.source == CsramSourceFill) b_limit = 256;
    if (op.source == CsramSourceIota) b_limit = kt_keccak_pkg::KeccakRounds;
    if (op.source == CsramSourceRcon) b_limit = AesRounds;
    if (32'(op.unit) >= CsramUnitCount || op.lookup && !two_rows) return ErrorUnsupported;
    if (op.target[7] || op.a[7] || 32'(op.b) >= b_limit) return ErrorRange;
    return op.lookup && op.b[3:0] != 0 ? ErrorRange : ErrorNone;
  endfunction

  // A digit above the degree must lie within one lane.
  function automatic error_e start_error();
    outline_t outline = kt_csram_rom_pkg::outline_of(sequence_o);
    if (32'(name) >= CsramSequenceCount) return ErrorUnsupported;
    for (int i = 0; i < 4; i++) begin
      if (32'(arguments[i]) + 32'(outline.span) > kt_csram_rom_pkg::FirstScratchRow)
        return ErrorRange;
    end
    if (outline.turns != 0) return ErrorNone;
    return degree inside {[4 : 511]} && degree[5:0] <= 60 ? ErrorNone : ErrorRange;
  endfunction

  always_comb begin
    objection = ErrorNone;
    if (operates) objection = operation_error(operation_o);
    if (starts) objection = start_error();
    if (busy_i) objection = ErrorBusy;
  end

  assign valid_o = operates && objection == ErrorNone;
  assign start_o = starts && objection == ErrorNone;
  assign sequence_o = csram_sequence_e'(name);
  assign degree_o = position_t'(degree);

  for (genvar i = 0; i < 4; i++) begin : g_argument
    assign arguments_o[i] = index_t'(arguments[i]);
  end

  assign held_rsp_o = '{
          valid: done_q || held_req_i.valid && !operates,
          error: rsp.error != ErrorNone,
          data: rsp.data
      };

  always_comb begin
    hw_in.status.error.next = error_q;
    hw_in.status.busy.next = busy_i;
    hw_in.detail.position.hwclr = done_q;
    hw_in.detail.kept.hwclr = done_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {error_q, done_q, irq_o} <= {ErrorNone, 2'b0};
    end else begin
      if (operates || starts) error_q <= objection;
      done_q <= operates && (ready_i || !valid_o);
      irq_o <= ended_i || irq_o && !hw_out.status.error.swacc && !start_o;
    end
  end
endmodule
