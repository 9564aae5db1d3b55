// AXI's rule for any channel (A3.2.1): once valid is high, it and the payload stay until ready.
module kt_handshake #(
    parameter int unsigned Bits    = 1,
    parameter bit          Assumed = 1'b0  // The other side drives this channel.
) (
    input logic            clk_i,
    input logic            rst_ni,
    input logic            valid_i,
    input logic            ready_i,
    input logic [Bits-1:0] payload_i
);
  logic waiting_q = 1'b0, holds;
  logic [Bits-1:0] payload_q;

  always_ff @(posedge clk_i) {waiting_q, payload_q} <= {valid_i && !ready_i, payload_i};

  assign holds = rst_ni ? !waiting_q || valid_i && payload_i == payload_q : !valid_i;

  if (Assumed) begin : g_assumed
    always_comb assume (holds);
  end else begin : g_asserted
    always_comb assert (holds);
  end
endmodule
