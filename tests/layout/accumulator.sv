// A design with all that a layout must add to: a clock and an enable that need trees, constants, an
// output that is an input, and an input that leads nowhere.
module accumulator (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        enable_i,
    input  logic        unused_i,
    input  logic [ 3:0] step_i,
    output logic [19:0] sum_o,
    output logic [ 1:0] constant_o,
    output logic        enable_o
);
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_o <= 20'd1;
    else if (enable_i) sum_o <= sum_o + 20'(step_i);
  end

  assign {constant_o, enable_o} = {2'b10, enable_i};
endmodule
