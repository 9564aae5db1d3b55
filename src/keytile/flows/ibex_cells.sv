// The two technology cells that Ibex asks its integrator for. Its clock gate becomes ours.
// verilog_lint: waive-start module-filename
module prim_clock_gating (
    input  logic clk_i,
    input  logic en_i,
    input  logic test_en_i,
    output logic clk_o
);
  kt_clock_gate gate (
      .clk_i,
      .enable_i(en_i || test_en_i),
      .clk_o
  );
endmodule

module prim_buf #(
    parameter int Width = 1
) (
    input  logic [Width-1:0] in_i,
    output logic [Width-1:0] out_o
);
  assign out_o = in_i;
endmodule
