// Makes memory rows from an operand's beats, at any alignment, with strobes for its bytes alone.
module kt_dma_scatter
  import kt_engine_pkg::*;
(
    input logic       clk_i,
    input logic       rst_ni,
    input logic       run_i,     // The current operand is the DMA's.
    input logic [3:0] offset_i,  // Of the operand's first byte in its row.
    input logic [7:0] left_i,    // As in beat_t.

    input  logic   beat_valid_i,
    input  block_t beat_i,        // Bytes past the operand's end are zero.
    output logic   beat_ready_o,

    output logic          row_valid_o,
    output block_t        row_o,
    output logic   [15:0] strobe_o,
    input  logic          row_ready_i
);
  // A beat ends one row, and its upper bytes spill into the next.
  block_t lower, upper, spill_q;
  logic [15:0] bytes, lower_strobe, upper_strobe, spill_strobe_q;
  logic flushing_q, spills_last;

  assign bytes = kt_job_pkg::strobe_for(left_i);
  assign {upper, lower} = 256'(beat_i) << {offset_i, 3'b0};
  assign {upper_strobe, lower_strobe} = 32'(bytes) << offset_i;
  assign spills_last = left_i <= 16 && upper_strobe != 0;

  assign row_valid_o = run_i && beat_valid_i;
  assign row_o = flushing_q ? spill_q : spill_q | lower;
  assign strobe_o = flushing_q ? spill_strobe_q : spill_strobe_q | lower_strobe;
  assign beat_ready_o = row_ready_i && (flushing_q || !spills_last);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) flushing_q <= 1'b0;
    else if (!run_i) flushing_q <= 1'b0;
    else if (beat_valid_i && row_ready_i) flushing_q <= spills_last && !flushing_q;
  end

  always_ff @(posedge clk_i) begin
    if (!run_i || flushing_q && row_ready_i) {spill_q, spill_strobe_q} <= '0;
    else if (beat_valid_i && row_ready_i) {spill_q, spill_strobe_q} <= {upper, upper_strobe};
  end
endmodule
