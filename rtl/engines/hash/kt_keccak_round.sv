// One round of Keccak-f[1600] (FIPS 202, 3.3).
module kt_keccak_round
  import kt_keccak_pkg::*;
#(
    parameter bit Rests = 1'b0  // A round past the last gives zeros.
) (
    input  lanes_t       state_i,
    input  logic   [4:0] round_i,
    output lanes_t       state_o
);
  lane_t parity[5], theta[5], moved[5][5];
  logic resting;

  assign resting = Rests && round_i >= 5'(KeccakRounds);

  for (genvar x = 0; x < 5; x++) begin : g_x
    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    assign theta[x] = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);

    for (genvar y = 0; y < 5; y++) begin : g_y
      localparam int Lane = x + 5 * y;

      lane_t mixed, chi;

      assign mixed = resting ? '0 : state_i[Lane] ^ theta[x];

      // Rho turns the lane, and pi moves it.
      assign moved[y][(2*x+3*y)%5] = rotate_left(mixed, int'(RhoOffsets[Lane]));
      assign chi = moved[x][y] ^ ~moved[(x+1)%5][y] & moved[(x+2)%5][y];
      assign state_o[Lane] = Lane == 0 && !resting ? chi ^ IotaConstants[round_i] : chi;
    end
  end
endmodule
