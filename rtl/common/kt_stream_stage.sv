// Passes items on, with every output straight from a register.
module kt_stream_stage #(
    parameter int unsigned Bits     = 1,
    parameter bit          FullRate = 1'b1  // An item in every cycle, for twice the registers.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i, // Drops the items and overwrites them.

    input  logic            in_valid_i,
    output logic            in_ready_o,
    input  logic [Bits-1:0] in_i,

    output logic            out_valid_o,
    input  logic            out_ready_i,
    output logic [Bits-1:0] out_o
);
  logic [Bits-1:0] offer;
  logic offered, advance;

  assign advance = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) out_valid_o <= 1'b0;
    else if (clear_i || advance) out_valid_o <= !clear_i && offered;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) out_o <= '0;
    else if (advance && offered) out_o <= offer;
  end

  if (FullRate) begin : g_spare
    logic [Bits-1:0] spare_q;  // Catches the item that was on its way when the output stalled.

    assign offered = in_valid_i || !in_ready_o;
    assign offer = in_ready_o ? in_i : spare_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) in_ready_o <= 1'b1;
      else in_ready_o <= clear_i || advance || !offered;
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) spare_q <= '0;
      else if (in_valid_i && in_ready_o && !advance) spare_q <= in_i;
    end
  end else begin : g_every_other_cycle
    assign in_ready_o = !out_valid_o;
    assign offered = in_valid_i && in_ready_o;
    assign offer = in_i;
  end
endmodule
