// Round robin. The winner keeps its turn until done_i, as long as it keeps asking.
module kt_arbiter #(
    parameter  int unsigned Count     = 2,
    localparam int unsigned IndexBits = Count > 1 ? $clog2(Count) : 1
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [    Count-1:0] request_i,
    output logic [IndexBits-1:0] winner_o,   // Zero if nobody asks.
    input  logic                 done_i
);
  logic [IndexBits-1:0] first_q;
  logic [Count-1:0] in_turn, candidates;

  assign in_turn = request_i & ({Count{1'b1}} << first_q);
  assign candidates = in_turn != 0 ? in_turn : request_i;

  always_comb begin
    winner_o = '0;
    for (int i = Count - 1; i >= 0; i--) if (candidates[i]) winner_o = IndexBits'(i);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) first_q <= '0;
    else if (request_i != 0) first_q <= winner_o + IndexBits'(done_i);
  end
endmodule
