// Makes an operand's beats from the memory rows that it lies in, at any alignment.
module kt_dma_gather
  import kt_engine_pkg::*;
(
    input logic       clk_i,
    input logic       rst_ni,
    input logic       run_i,     // The current operand is the DMA's.
    input logic [3:0] offset_i,  // Of the operand's first byte in its row.
    input logic [7:0] left_i,    // As in beat_t.

    input  logic   row_valid_i,
    input  block_t row_i,
    output logic   row_ready_o,

    output logic   beat_valid_o,
    output block_t beat_o,
    input  logic   beat_ready_i
);
  block_t turned, held_q, from_held;
  logic primed_q, priming, needs_row;

  // A beat is the end of one row and the start of the next, unless it is aligned.
  assign turned = block_t'({row_i, row_i} >> {offset_i, 3'b0});
  assign from_held = offset_i == 0 ? '0 : {128{1'b1}} >> {offset_i, 3'b0};
  assign beat_o = held_q & from_held | turned & ~from_held;

  assign priming = offset_i != 0 && !primed_q;
  assign needs_row = offset_i == 0 || left_i > 8'd16 - 8'(offset_i);
  assign beat_valid_o = !priming && (row_valid_i || !needs_row);
  assign row_ready_o = run_i && (priming || needs_row && beat_ready_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) primed_q <= 1'b0;
    else if (!run_i || beat_valid_o && beat_ready_i && left_i <= 16) primed_q <= 1'b0;
    else if (row_valid_i) primed_q <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (!run_i) held_q <= '0;
    else if (row_valid_i && row_ready_o) held_q <= turned;
  end
endmodule
