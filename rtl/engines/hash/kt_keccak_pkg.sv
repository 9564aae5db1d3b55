// The state and the constants of Keccak-f[1600] (FIPS 202).
package kt_keccak_pkg;
  localparam int unsigned StateLanes = 25;
  localparam int unsigned KeccakRounds = 24;

  typedef logic [63:0] lane_t;
  typedef lane_t [StateLanes-1:0] lanes_t;  // Lane (x, y) is at x + 5y, so this is the byte string.

  typedef logic [StateLanes-1:0][5:0] offsets_t;
  typedef lane_t [KeccakRounds-1:0] constants_t;

  // Algorithm 2.
  function automatic offsets_t rho_offsets();
    offsets_t offsets = '0;
    int x = 1, y = 0, next_y;
    for (int t = 0; t < 24; t++) begin
      offsets[x+5*y] = 6'((t + 1) * (t + 2) / 2);
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    return offsets;
  endfunction

  // Algorithms 5 and 6.
  function automatic constants_t iota_constants();
    constants_t constants = '0;
    logic [7:0] lfsr = 8'd1;
    for (int round = 0; round < KeccakRounds; round++) begin
      for (int j = 0; j < 7; j++) begin
        constants[round][2**j-1] = lfsr[0];
        lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
    return constants;
  endfunction

  localparam offsets_t RhoOffsets = rho_offsets();
  localparam constants_t IotaConstants = iota_constants();

  function automatic lane_t rotate_left(lane_t lane, int bits);
    return lane << bits | lane >> 64 - bits;
  endfunction
endpackage
