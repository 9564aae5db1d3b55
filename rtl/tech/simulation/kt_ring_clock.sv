// A ring as a plain clock, whose period tests may change. Verilator needs --timing for it.
module kt_ring_clock (
    input  logic rst_ni,
    input  logic enable_i,
    output logic clk_o
);
  int half_period_ps = 3700;

  always begin
    #(half_period_ps * 1ps);
    clk_o <= rst_ni && (enable_i ? !clk_o : clk_o);
  end
endmodule
