// Fences a domain off until reset: on an order, when its program ends or traps, when its tile has
// a full panic, or when it keeps a request for too long.
module kt_fence #(
    parameter logic [31:0] Patience = 32'd1024  // Until the program asks for more, in ticks.
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic run_i,
    input  logic failed_i,
    output logic running_o,  // The core's reset.
    output logic fenced_o,

    input logic        serving_i,  // The core has the mailbox.
    input logic        extend_i,   // The work in hand may take ticks_i more, of 256 cycles each.
    input logic [31:0] ticks_i
);
  logic [39:0] left_q;
  logic fenced;

  assign fenced = fenced_o || failed_i || left_q == 0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {running_o, fenced_o, left_q} <= {2'b0, Patience, 8'hff};
    end else begin
      {running_o, fenced_o} <= {run_i && !fenced, fenced};
      if (extend_i) left_q <= {ticks_i, 8'hff};
      else if (serving_i && run_i || left_q[39:8] > Patience) left_q <= left_q - 1'b1;
      else left_q <= {Patience, 8'hff};
    end
  end
endmodule
