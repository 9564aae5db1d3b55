// The register on the input stream. Operands come in a known order, so their numbers are not kept.
module kt_aes_input
  import kt_engine_pkg::*;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  beat_t in_i,

    output logic   valid_o,
    input  logic   take_i,
    output chunk_t chunk_o
);
  logic [2:0] unused_operand;

  assign unused_operand = in_i.operand;
  assign in_ready_o = !clear_i && (!valid_o || take_i);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_o <= 1'b0;
      chunk_o <= '0;
    end else if (in_ready_o) begin
      valid_o <= in_valid_i;
      if (in_valid_i) begin
        chunk_o <= '{
            last: in_i.last,
            before_partial: in_i.left inside {[17 : 31]},
            bytes: in_i.last ? in_i.left[4:0] : 5'd16,
            data: in_i.data
        };
      end
    end
  end
endmodule
