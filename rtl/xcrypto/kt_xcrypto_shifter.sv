// Shifts and rotations of lanes, shifts of two words, and bit fields: one shifter each way, and a mask.
module kt_xcrypto_shifter
  import kt_xcrypto_encodings_pkg::*;
  import kt_xcrypto_lanes_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input  word_t        instruction_i,
    input  word_t        a_i,
    input  word_t        b_i,
    input  word_t        c_i,
    input  word_t        old_i,
    output logic  [63:0] result_o
);
  word_t i, distance, field, lows;
  logic [63:0] up, down;
  logic [5:0] lane_bits, left, right;
  logic in_lanes, too_far;

  assign i = instruction_i;
  assign in_lanes = i[14:12] == 0;
  assign lane_bits = 6'd1 << i[31:29];

  always_comb begin
    unique case (i) inside
      Psll, Psrl, Prot: distance = b_i;
      PsllI, PsrlI, ProtI: distance = 32'(i[24:20]);
      Msll, Msrl: distance = c_i;
      MsllI, MsrlI: distance = 32'(i[29:24]);
      default: distance = 32'(i[31:27]);
    endcase
    if (i inside {Prot, ProtI}) distance &= 32'(lane_bits) - 32'd1;
    too_far = distance[31:6] != 0 || in_lanes && distance[5:0] >= lane_bits;

    // A rotation is both shifts of a lane, and each shift is a part of a rotation.
    right = distance[5:0];
    left = in_lanes && i[11] ? lane_bits - right : right;
  end

  assign up = {b_i, a_i} << left;
  assign down = {b_i, a_i} >> right;
  assign lows = (lane_ones(i[31:29]) << left) - lane_ones(i[31:29]);
  assign field = '1 >> ~i[26:22] << (i ==? Ins ? i[31:27] : '0);

  always_comb begin
    unique case (i) inside
      Psll, PsllI: result_o = {32'b0, up[31:0] & ~lows};
      Psrl, PsrlI: result_o = {32'b0, down[31:0] & lows};
      Prot, ProtI: result_o = {32'b0, up[31:0] & ~lows | down[31:0] & lows};
      Ext: result_o = {32'b0, down[31:0] & field};
      Ins: result_o = {32'b0, up[31:0] & field | old_i & ~field};
      Msll, MsllI: result_o = up;
      default: result_o = down;
    endcase
    if (too_far) result_o = '0;
  end
endmodule
