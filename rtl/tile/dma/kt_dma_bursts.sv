// Cuts the rows that hold a job's operands into bursts. None crosses a multiple of 256 bytes, so
// none crosses 4 KiB.
module kt_dma_bursts
  import kt_job_pkg::*;
#(
    parameter int unsigned Count = 2
) (
    input logic                 clk_i,
    input logic                 rst_ni,
    input logic                 run_i,
    input operand_t [Count-1:0] operands_i,

    output logic                   valid_o,
    output kt_axi_pkg::row_t       first_o,
    output logic             [4:0] most_rows_o,
    input  logic                   take_i,
    input  logic             [4:0] rows_i        // From 1 to most_rows_o.
);
  logic [Count-1:0] present;
  logic [$clog2(Count)-1:0] next, unused_index;
  logic [28:0] left;
  logic [4:0] room;  // Rows before the boundary.
  logic load, unused_last, unused_finished;
  logic [31:0] address;

  for (genvar i = 0; i < Count; i++) begin : g_present
    assign present[i] = in_memory(operands_i[i]);
  end

  assign address = operands_i[next].address;

  kt_operand_walker #(
      .Count(Count)
  ) walker (
      .clk_i,
      .rst_ni,
      .run_i,
      .present_i(present),
      .next_o(next),
      .next_bytes_i(29'(operands_i[next].bytes) + 29'(address[3:0])),
      .load_o(load),
      .valid_o,
      .index_o(unused_index),
      .left_o(left),
      .rows_i,
      .last_o(unused_last),
      .step_i(take_i),
      .finished_o(unused_finished)
  );

  assign room = 5'd16 - 5'(first_o[3:0]);
  assign most_rows_o = left[28:4] >= 25'(room) ? room : left[8:4] + 5'(left[3:0] != 0);

  always_ff @(posedge clk_i) begin
    if (load) first_o <= address[31:4];
    else if (take_i) first_o <= first_o + 28'(rows_i);
  end
endmodule
