// The roots of unity that the lanes need in a step, in Montgomery's form.
module kt_lattice_twiddles
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Lanes = 16
) (
    input  logic                     kem_i,
    input  logic                     twist_i,    // Gamma in even lanes and 1 in odd ones.
    input  logic                     inverse_i,
    input  logic         [      2:0] layer_i,    // It has 2^layer roots.
    input  logic         [      7:0] first_i,    // Lane 0's butterfly, or for a twist coefficient.
    output coefficient_t [Lanes-1:0] roots_o
);
  localparam int unsigned LaneBits = $clog2(Lanes);
  localparam int unsigned PolyRows = 256 / Lanes;

  // A table's rows are those of the standard's array of zetas, and then one for each layer whose
  // roots repeat within a row.
  typedef coefficient_t [Lanes-1:0] row_t;
  typedef row_t [PolyRows+LaneBits-1:0] table_t;
  typedef coefficient_t [255:0] poly_t;

  // Zeta to the power of each index with its bits reversed (FIPS 203, A; FIPS 204, B), and ones.
  function automatic poly_t zetas(longint q, longint zeta, int bits);
    longint power = (64'd1 << $clog2(q)) % q;
    poly_t powers = {256{coefficient_t'(power)}};
    for (int i = 0; i < 1 << bits; i++) begin
      int reversed = 0;
      for (int b = 0; b < bits; b++) reversed = 2 * reversed + (i >> b) % 2;
      powers[reversed] = coefficient_t'(power);
      power = power * zeta % q;
    end
    return powers;
  endfunction

  function automatic table_t by_rows(poly_t roots);
    table_t rows = table_t'(roots);
    for (int layer = 0; layer < LaneBits; layer++) begin
      for (int i = 0; i < Lanes; i++) rows[PolyRows+layer][i] = roots[2**layer+i%2**layer];
    end
    return rows;
  endfunction

  // The gammas of FIPS 203, Algorithm 11, are the last layer's roots and their negatives.
  function automatic poly_t gammas(poly_t roots);
    poly_t twists = {256{roots[0]}};
    for (int i = 0; i < 64; i++) begin
      twists[4*i] = roots[64+i];
      twists[4*i+2] = coefficient_t'(KemQ) - roots[64+i];
    end
    return twists;
  endfunction

  localparam poly_t KemZetas = zetas(64'(KemQ), 17, 7);
  localparam table_t KemRows = by_rows(KemZetas);
  localparam table_t DsaRows = by_rows(zetas(64'(DsaQ), 1753, 8));
  localparam row_t [PolyRows-1:0] TwistRows = gammas(KemZetas);

  // A root's inverse is the negative of the one at the other end of its layer.
  logic [7:0] index;
  logic [$clog2(PolyRows+LaneBits)-1:0] row;
  row_t roots;

  assign index = 8'd1 << layer_i | (inverse_i ? ~first_i : first_i) & ~(8'hff << layer_i);
  assign row = $bits(row)'(32'(layer_i) < LaneBits ? PolyRows + 32'(layer_i) : 32'(index) / Lanes);
  assign roots = twist_i ? TwistRows[first_i>>LaneBits] : kem_i ? KemRows[row] : DsaRows[row];

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    assign roots_o[i] = inverse_i ? roots[Lanes-1-i] : roots[i];
  end
endmodule
