// Keeps responses in order across two subordinates: a burst for one waits until the other has
// answered everything.
module kt_axi_order (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic wanted_i,    // The subordinate that the offered burst is for.
    output logic allowed_o,
    input  logic issued_i,    // Its address is taken.
    input  logic answered_i,  // An earlier burst's last response.
    output logic current_o    // The subordinate that owes responses.
);
  logic [7:0] open_q;  // More than all of our managers together can have open.

  assign allowed_o = open_q == 0 || wanted_i == current_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      open_q <= '0;
      current_o <= 1'b0;
    end else begin
      open_q <= open_q + 8'(issued_i) - 8'(answered_i);
      if (issued_i) current_o <= wanted_i;
    end
  end
endmodule
