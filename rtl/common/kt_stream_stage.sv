// Passes one item per cycle, with every output straight from a register.
module kt_stream_stage #(
    parameter int unsigned Bits = 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i, // Drops both items and overwrites them.

    input  logic            in_valid_i,
    output logic            in_ready_o,
    input  logic [Bits-1:0] in_i,

    output logic            out_valid_o,
    input  logic            out_ready_i,
    output logic [Bits-1:0] out_o
);
  logic [Bits-1:0] spare_q;  // Catches the item that was on its way when the output stalled.
  logic advance;

  assign advance = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      out_valid_o <= 1'b0;
      in_ready_o <= 1'b1;
    end else if (clear_i || advance) begin
      out_valid_o <= !clear_i && (in_valid_i || !in_ready_o);
      in_ready_o <= 1'b1;
    end else if (in_valid_i) begin
      in_ready_o <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      out_o <= '0;
      spare_q <= '0;
    end else if (!in_ready_o) begin
      if (advance) out_o <= spare_q;
    end else if (in_valid_i) begin
      if (advance) out_o <= in_i;
      else spare_q <= in_i;
    end
  end
endmodule
