// Pulse-width modulation: channels that share one period. A pulse never mixes two settings.
module kt_pwm
  import kt_io_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  kt_reg_pkg::reg_req_t req_i,
    output kt_reg_pkg::reg_rsp_t rsp_o,
    output logic                 irq_o,

    output logic [PwmChannels-1:0] pins_o
);
  kt_pwm_regs_pkg::kt_pwm_regs__in_t hw_in;
  kt_pwm_regs_pkg::kt_pwm_regs__out_t hw_out;
  logic [15:0] prescale_q, wait_q, left_q;  // Cycles left of the tick, and ticks of the period.
  logic on, tick, begins;

  kt_pwm_regs regs (
      .clk(clk_i),
      .arst_n(rst_ni),
      .req_i,
      .rsp_o,
      .hwif_in(hw_in),
      .hwif_out(hw_out)
  );

  assign on = hw_out.timing.period.value != 0;
  assign tick = wait_q == 0;
  assign begins = on && tick && left_q <= 1;
  assign needs_clock_o = on || left_q != 0;
  assign hw_in.status.began.hwset = begins;
  assign irq_o = hw_out.status.began.value;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {prescale_q, wait_q, left_q} <= '0;
    end else if (!on) begin
      {wait_q, left_q} <= '0;
    end else if (begins) begin
      {prescale_q, wait_q} <= {2{hw_out.timing.prescale.value}};
      left_q <= hw_out.timing.period.value;
    end else if (tick) begin
      {wait_q, left_q} <= {prescale_q, left_q - 1'b1};
    end else begin
      wait_q <= wait_q - 1'b1;
    end
  end

  for (genvar i = 0; i < PwmChannels; i++) begin : g_channel
    logic [15:0] high, high_q;  // Ticks left of the pulse.
    logic pin_q;

    assign high = hw_out.high[i].ticks.value;
    assign pins_o[i] = pin_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) {pin_q, high_q} <= '0;
      else if (!on) pin_q <= 1'b0;
      else if (begins) {pin_q, high_q} <= {high != 0, high};
      else if (tick && pin_q) {pin_q, high_q} <= {high_q != 1, high_q - 1'b1};
    end
  end
endmodule
