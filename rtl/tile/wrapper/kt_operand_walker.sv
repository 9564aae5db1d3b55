// Goes through a job's operands in order of index, and counts each one's bytes down.
module kt_operand_walker #(
    parameter  int unsigned Count     = 2,
    localparam int unsigned IndexBits = $clog2(Count)
) (
    input logic clk_i,
    input logic rst_ni,
    input logic run_i,   // Low between jobs.

    input  logic [    Count-1:0] present_i,
    output logic [IndexBits-1:0] next_o,
    input  logic [         28:0] next_bytes_i,  // Of operand next_o.
    output logic                 load_o,        // That operand becomes the current one.

    output logic                 valid_o,
    output logic [IndexBits-1:0] index_o,
    output logic [         28:0] left_o,
    input  logic [          4:0] rows_i,     // The size of the next step, in 16 bytes.
    output logic                 last_o,     // That step ends the operand.
    input  logic                 step_i,
    output logic                 finished_o
);
  logic [Count-1:0] begun_q, waiting;

  assign waiting = present_i & ~begun_q;
  assign last_o = left_o[28:9] == 0 && left_o[8:0] <= {rows_i, 4'b0};
  assign load_o = run_i && waiting != 0 && (!valid_o || step_i && last_o);
  assign finished_o = !valid_o && waiting == 0;

  always_comb begin
    next_o = '0;
    for (int i = Count - 1; i >= 0; i--) if (waiting[i]) next_o = IndexBits'(i);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {begun_q, valid_o, index_o, left_o} <= '0;
    end else if (!run_i) begin
      {begun_q, valid_o} <= '0;
    end else if (load_o) begin
      begun_q[next_o] <= 1'b1;
      {valid_o, index_o, left_o} <= {1'b1, next_o, next_bytes_i};
    end else if (step_i) begin
      valid_o <= !last_o;
      left_o <= left_o - 29'({rows_i, 4'b0});
    end
  end
endmodule
