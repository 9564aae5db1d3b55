// The RISC-V machine timer: mtime and mtimecmp.
module kt_timer (
    input logic clk_i,
    input logic rst_ni,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o
);
  kt_timer_regs_pkg::kt_timer_regs__in_t hw_in;
  kt_timer_regs_pkg::kt_timer_regs__out_t hw_out;
  logic [63:0] now_q;

  kt_timer_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign {hw_in.now[1].value.next, hw_in.now[0].value.next} = now_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {now_q, irq_o} <= '0;
    end else begin
      now_q <= now_q + 1'b1;
      irq_o <= now_q >= {hw_out.alarm[1].value.value, hw_out.alarm[0].value.value};
    end
  end
endmodule
