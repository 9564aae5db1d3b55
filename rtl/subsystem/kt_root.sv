// The root of trust's registers. The host can read them.
module kt_root
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
  import kt_subsystem_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t req_i,      // Only in a cycle in which host_req_i has no access.
    output reg_rsp_t rsp_o,
    input  reg_req_t host_req_i,

    input  domains_t present_i,
    input  domains_t fenced_i,
    output domains_t selected_o,
    output domains_t started_o,
    output domains_t fence_o,
    output logic     tests_open_o,
    output logic     booted_o       // For good or ill.
);
  kt_root_regs_pkg::kt_root_regs__in_t hw_in;
  kt_root_regs_pkg::kt_root_regs__out_t hw_out;
  reg_req_t req;
  logic [31:0] cycles_q;

  always_comb begin
    req = host_req_i.valid ? host_req_i : req_i;
    if (host_req_i.valid && host_req_i.write) req.address = Nowhere;
  end

  kt_root_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i(req),
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign booted_o = hw_out.boot.phase.value inside {BootPhaseRunning, BootPhaseRefused};
  assign selected_o = hw_out.select.domains.value;
  assign started_o = hw_out.order.start.value & present_i;
  assign fence_o = hw_out.boot.phase.value == BootPhaseRefused ? '1 : hw_out.order.fence.value;
  assign tests_open_o = hw_out.tests.open.value;

  always_comb begin
    {hw_in.boot.phase.swwe, hw_in.boot.slot.swwe} = {2{!booted_o}};
    {hw_in.boot.refusal0.swwe, hw_in.boot.refusal1.swwe} = {2{!booted_o}};
    hw_in.tests.open.swwe = !started_o[0];
    hw_in.domains.present.next = present_i;
    hw_in.domains.started.next = started_o;
    hw_in.domains.fenced.next = fenced_i;
    hw_in.boot_time.cycles.next = cycles_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) cycles_q <= '0;
    else if (!booted_o) cycles_q <= cycles_q + 1'b1;
  end
endmodule
