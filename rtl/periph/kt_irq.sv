// The interrupt controller: masks levels, and joins them into the core's external interrupt.
module kt_irq (
    input logic clk_i,
    input logic rst_ni,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,

    input  logic [15:0] sources_i,  // Synchronous, by irq_source_e.
    output logic        irq_o
);
  kt_irq_regs_pkg::kt_irq_regs__in_t hw_in;
  kt_irq_regs_pkg::kt_irq_regs__out_t hw_out;

  kt_irq_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign hw_in.pending.sources.next = sources_i;
  assign irq_o = (sources_i & hw_out.enable.sources.value) != '0;
endmodule
