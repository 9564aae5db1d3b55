// A multiplier whose register can be held.
module product (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       enable_i,
    input  logic [4:0] a_i,
    input  logic [4:0] b_i,
    output logic [9:0] product_o,
    output logic [4:0] a_o
);
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) product_o <= '0;
    else if (enable_i) product_o <= 10'(a_i) * 10'(b_i);
  end

  assign a_o = a_i;
endmodule
