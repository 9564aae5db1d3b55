// Rotates a lane right in two stages of eight-way multiplexers: by bits, and then by bytes.
module kt_csram_rotator
  import kt_csram_pkg::*;
(
    input  lane_t       lane_i,
    input  logic  [5:0] amount_i,
    output lane_t       lane_o
);
  lane_t by_bits;

  assign by_bits = lane_t'({lane_i, lane_i} >> amount_i[2:0]);
  assign lane_o = lane_t'({by_bits, by_bits} >> {amount_i[5:3], 3'b0});
endmodule
