// An engine's registers, and who may use them when.
module kt_job_port
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
  import kt_reg_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t req_i,
    output reg_rsp_t rsp_o,
    output logic     irq_o,

    output job_t                 job_o,
    output logic                 start_o,
    output logic                 abort_o,
    input  logic                 busy_i,
    input  logic                 granted_i,
    input  kt_key_pkg::verdict_t verdict_i,
    input  logic                 took_i,     // A beat went in.
    input  logic                 gave_i,     // Some of one may have come out.
    input  logic                 ended_i,
    input  error_e               error_i,

    output logic        word_in_o,    // req_i has the word.
    input  logic        in_ready_i,
    input  logic        out_valid_i,
    input  logic [31:0] word_out_i,
    output logic        word_out_o
);
  kt_job_regs_pkg::kt_job_regs__in_t hw_in;
  kt_job_regs_pkg::kt_job_regs__out_t hw_out;
  reg_req_t regs_req;
  reg_rsp_t regs_rsp;
  owner_e owner;
  logic may_see;
  logic [15:0] beats_q;
  logic gave_q;

  kt_job_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(regs_req),
      .rsp_o(regs_rsp),
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  kt_holder holder (
      .clk_i,
      .rst_ni,
      .req_i,
      .rsp_o,
      .regs_req_o(regs_req),
      .regs_rsp_i(regs_rsp),
      .control_i(hw_out.control.abort.swmod),
      .aborted_o(abort_o),
      .private_i(hw_out.data_in.word.swmod || hw_out.data_out.word.swacc),
      .report_i(hw_out.status.error.swacc),
      .may_see_o(may_see),
      .busy_i,
      .ended_i,
      .holder_o(owner),
      .unread_o(irq_o)
  );

  assign start_o = hw_out.command.purpose.swmod;
  assign word_in_o = hw_out.data_in.word.swmod && may_see;
  assign word_out_o = hw_out.data_out.word.swacc && may_see;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {beats_q, gave_q} <= '0;
    end else begin
      if (took_i || gave_i) beats_q <= beats_q + 1'b1;
      gave_q <= !start_o && (gave_q || gave_i && busy_i);
    end
  end

  always_comb begin
    job_o.owner = owner;
    job_o.purpose = purpose_e'(hw_out.command.purpose.value);
    job_o.options = hw_out.command.options.value;
    job_o.path = path_e'(hw_out.command.path.value);
    job_o.keyed = hw_out.command.keyed.value;
    job_o.slots.key = hw_out.command.key_slot.value;
    job_o.slots.source = hw_out.slots.source.value;
    job_o.slots.token = hw_out.slots.token.value;
    job_o.slots.sink = hw_out.slots.sink.value;
    job_o.sink_purpose = purpose_e'(hw_out.slots.sink_purpose.value);
    job_o.sink_exportable = hw_out.slots.sink_exportable.value;
    job_o.sink_internal = hw_out.slots.sink_unseen.value;
    for (int i = 0; i < Inputs; i++) begin
      job_o.in[i].place = place_e'(hw_out.in[i].size.place.value);
      job_o.in[i].bytes = hw_out.in[i].size.bytes.value;
      job_o.in[i].address = hw_out.in[i].address.value.value;
    end
    for (int i = 0; i < Outputs; i++) begin
      job_o.out[i].place = place_e'(hw_out.out[i].size.place.value);
      job_o.out[i].bytes = hw_out.out[i].size.bytes.value;
      job_o.out[i].address = hw_out.out[i].address.value.value;
    end
    job_o.in[InKey].place = job_o.keyed ? PlaceSlot : PlaceMemory;
    job_o.in[InBlock].bytes[4] |= hw_out.command.one_block.value;
    job_o.out[OutBlock].bytes[4] |= hw_out.command.one_block.value;
  end

  function automatic length_t slot_bytes(int input_index);
    if (input_index == InKey) return length_t'(verdict_i.key_bytes);
    if (job_o.in[input_index].place == PlaceToken) return length_t'(verdict_i.token_bytes);
    return length_t'(verdict_i.source_bytes);
  endfunction

  always_comb begin
    hw_in.status.error.next = !may_see ? ErrorBusy : busy_i ? ErrorNone : error_i;
    hw_in.status.in_ready.next = may_see && in_ready_i;
    hw_in.status.out_valid.next = may_see && out_valid_i;
    hw_in.status.busy.next = may_see && busy_i;
    hw_in.progress.beats.next = may_see ? beats_q : '0;
    hw_in.progress.gave.next = !may_see || gave_q;
    hw_in.data_out.word.next = may_see ? word_out_i : '0;
    for (int i = 0; i < Inputs; i++) begin
      hw_in.in[i].size.place = '{next: '0, we: ended_i};
      hw_in.in[i].size.bytes = '{
          next: ended_i ? '0 : slot_bytes(i),
          we: ended_i || granted_i && job_o.in[i].place != PlaceMemory
      };
    end
    for (int i = 0; i < Outputs; i++) begin
      hw_in.out[i].size.place = '{next: '0, we: ended_i};
      hw_in.out[i].size.bytes = '{next: '0, we: ended_i};
    end
  end
endmodule
