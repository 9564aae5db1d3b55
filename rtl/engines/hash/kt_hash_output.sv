// Joins lanes into beats. They leave the engine, or are compared with a tag and stay inside.
module kt_hash_output
  import kt_engine_pkg::*;
  import kt_keccak_pkg::lane_t;
(
    input logic clk_i,
    input logic clear_i,
    input logic verify_i,

    output logic  ready_o,
    input  logic  write_i,   // Only with ready_o.
    input  lane_t lane_i,
    input  logic  last_i,
    output logic  drained_o,

    input  logic   tag_valid_i,
    output logic   tag_ready_o,
    input  block_t tag_i,
    output logic   mismatch_o,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o
);
  logic high_q, full_q, leaves;
  block_t beat_q;

  assign leaves = full_q && (verify_i ? tag_valid_i : out_ready_i);
  assign ready_o = !full_q || leaves;
  assign drained_o = !full_q;
  assign tag_ready_o = full_q && verify_i && !clear_i;
  assign out_valid_o = full_q && !verify_i && !clear_i;
  assign out_o = out_valid_o ? beat_q : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {high_q, full_q, mismatch_o, beat_q} <= '0;
    end else begin
      if (leaves) full_q <= 1'b0;
      if (leaves && verify_i && beat_q != tag_i) mismatch_o <= 1'b1;
      if (write_i) begin
        beat_q <= high_q ? {lane_i, beat_q[63:0]} : {64'b0, lane_i};
        high_q <= !high_q && !last_i;
        full_q <= high_q || last_i;
      end
    end
  end
endmodule
