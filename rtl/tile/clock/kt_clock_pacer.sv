// Picks the edges that an engine's clock lets through: one in 1, 2, 4 or 8, less a random share.
module kt_clock_pacer (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic [1:0] divide_i,
    input  logic [2:0] skip_i,
    input  logic [4:0] random_i,
    output logic       tick_o     // The next edge goes through.
);
  logic [2:0] count_q;
  logic [3:0] skipped_q;
  logic due, skip;

  // The limit on skips in a row keeps an engine alive even if the random bits stick.
  assign due = (count_q & ~(3'b111 << divide_i)) == 0;
  assign skip = skip_i != 0 && (random_i & ~(5'b11111 << skip_i)) == 0 && skipped_q != '1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {count_q, skipped_q, tick_o} <= {3'd0, 4'd0, 1'b1};
    end else begin
      count_q <= count_q + 1'b1;
      tick_o <= due && !skip;
      if (due) skipped_q <= skip ? skipped_q + 1'b1 : '0;
    end
  end
endmodule
