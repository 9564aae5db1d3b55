// The register on the output stream, and the comparison that keeps a checked tag out of it.
module kt_aes_output
  import kt_engine_pkg::*;
  import kt_aes_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input step_e       step_i,
    input logic  [2:0] index_i,
    input logic        fire_i,

    input logic   emit_i,
    input block_t result_i,

    input  block_t       tag_i,
    input  logic   [4:0] tag_bytes_i,
    input  block_t       claimed_tag_i,
    output logic         tag_matches_o,

    input block_t context_i[ContextBytes/16],

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o,
    output logic   advance_o     // There is room for a beat. Without it, the whole engine waits.
);
  logic valid_q;
  block_t tag;

  assign tag = keep_bytes(tag_i, 8'(tag_bytes_i));
  assign tag_matches_o = tag == claimed_tag_i;
  assign out_valid_o = valid_q && !clear_i;
  assign advance_o = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_q <= 1'b0;
      out_o <= '0;
    end else if (advance_o) begin
      valid_q <= 1'b1;
      if (emit_i) out_o <= result_i;
      else if (fire_i && step_i == StepWriteTag) out_o <= tag;
      else if (fire_i && step_i == StepSave) out_o <= context_i[index_i];
      else valid_q <= 1'b0;
    end
  end
endmodule
