// The tile's generator and the AES engine's pacer, behind an engine's ports, for `keytile leakage`.
//
// A job's options are the setting of `skip`. Its first output has a bit for each cycle of the bus,
// which is high if the engine gets that edge.
module kt_pacer_rig
  import kt_engine_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           start_i,
    input  command_t       command_i,
    input  logic           in_valid_i,
    output logic           in_ready_o,
    input  beat_t          in_i,
    output logic           out_valid_o,
    input  logic           out_ready_i,  // Must stay high.
    output block_t         out_o,
    output logic           done_o,
    output logic     [4:0] error_o,
    output logic           busy_o
);
  logic [31:0] word;
  logic [30:0] cycles_q;
  logic tick, unused;

  kt_fast_random generator (
      .clk_i,
      .rst_ni,
      .word_o(word)
  );

  kt_clock_pacer pacer (
      .clk_i,
      .rst_ni,
      .divide_i(2'd0),
      .skip_i(command_i.options[2:0]),
      .random_i(word[4:0]),
      .tick_o(tick)
  );

  always_ff @(posedge clk_i) out_o <= {tick, out_o[127:1]};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {busy_o, cycles_q} <= '0;
    else if (start_i) {busy_o, cycles_q} <= {1'b1, 31'd1};
    else if (busy_o) {busy_o, cycles_q} <= {!done_o, cycles_q + 1'b1};
  end

  assign out_valid_o = busy_o && cycles_q[6:0] == 0;
  assign done_o = out_valid_o && cycles_q[30:3] >= command_i.out_bytes[0];
  assign {in_ready_o, error_o} = '0;
  assign unused = ^{command_i, in_valid_i, in_i, out_ready_i, word};
endmodule
