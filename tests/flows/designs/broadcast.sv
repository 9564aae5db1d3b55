// One register that steers many gates.
module broadcast #(
    parameter int unsigned Width = 256
) (
    input  logic             clk_i,
    input  logic             invert_i,
    input  logic [Width-1:0] word_i,
    output logic [Width-1:0] word_o
);
  logic invert_q;

  always_ff @(posedge clk_i) begin
    invert_q <= invert_i;
    word_o <= word_i ^ {Width{invert_q}};
  end
endmodule
