// Halves the engine's input beats into words, and pairs words into its output beats.
module kt_lattice_ports
  import kt_engine_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic clk_i,
    input logic wipe_i,

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  beat_t in_i,

    input  logic        take_i,
    input  logic        exact_i,  // An empty half of an operand's last beat is no word.
    output word_t       word_o,
    output logic  [3:0] bytes_o,  // Of the operand, in the word.
    output logic        last_o,

    input  logic  give_i,
    input  word_t word_i,
    output logic  ready_o,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_o
);
  logic in_half_q, out_half_q, full_q, ends_beat;
  logic [7:0] left;
  logic [2:0] unused_operand;  // The microcode knows what comes when.

  assign unused_operand = in_i.operand;
  assign left = in_half_q ? in_i.left - 8'd8 : in_i.left;
  assign word_o = in_i.data[64*in_half_q+:64];
  assign bytes_o = left > 8 ? 4'd8 : left[3:0];
  assign last_o = in_i.last && left <= 8;
  assign ends_beat = in_half_q || exact_i && last_o;
  assign in_ready_o = take_i && ends_beat && !wipe_i;
  assign out_valid_o = full_q && !wipe_i;
  assign ready_o = !full_q || out_ready_i;

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {in_half_q, out_half_q, full_q, out_o} <= '0;
    end else begin
      if (take_i && in_valid_i) in_half_q <= !ends_beat;
      if (give_i) {out_half_q, out_o} <= {!out_half_q, word_i, out_o[127:64]};
      full_q <= give_i ? out_half_q : !ready_o;
    end
  end
endmodule
