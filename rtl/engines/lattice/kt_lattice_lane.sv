// One butterfly, modulo either q. Its results are there three cycles after its operands:
//
//   mix_before   u = x + y     v = (y - x) w
//   mix_after    u = x + y w   v = x - y w
//   neither      u = x         v = y w
//
// The product is Montgomery's, so w comes multiplied by 2^12 or 2^23.
module kt_lattice_lane
  import kt_lattice_pkg::*;
(
    input logic clk_i,
    input logic kem_i,

    input logic         mix_before_i,
    input coefficient_t x_i,
    input coefficient_t y_i,
    input coefficient_t w_i,

    input  logic         mix_after_i,   // With the results.
    input  logic         accumulate_i,  // Likewise. This u takes the place of the next x.
    output coefficient_t u_o,
    output coefficient_t v_o
);
  coefficient_t q, y_q, w_q, reduced_q;
  coefficient_t [2:0] x_q;
  logic [45:0] product_q;

  assign q = modulus(kem_i);

  // Subtracts the multiple of q that has the product's low bits, and keeps the high ones. Both
  // moduli, and their inverses modulo the radix, are sums of few powers of two.
  logic [11:0] kem_times;
  logic [22:0] dsa_times;
  logic [23:0] kem_multiple, kem_rest, dsa_rest;
  logic [45:0] dsa_multiple;

  assign kem_times = product_q[11:0] + (product_q[11:0] << 8) + (product_q[11:0] << 9);
  assign kem_multiple = 24'(kem_times) * 24'(KemQ);
  assign kem_rest = 24'(product_q[23:12]) - (kem_multiple >> 12);
  assign dsa_times = product_q[22:0] + (product_q[22:0] << 13);
  assign dsa_multiple = {dsa_times, dsa_times} - (46'(dsa_times) << 13);
  assign dsa_rest = 24'(product_q[45:23]) - 24'(dsa_multiple >> 23);

  always_ff @(posedge clk_i) begin
    x_q <= {accumulate_i ? u_o : x_q[1], x_q[0], mix_before_i ? add(x_i, y_i, q) : x_i};
    y_q <= mix_before_i ? subtract(y_i, x_i, q) : y_i;
    w_q <= w_i;
    product_q <= 46'(y_q) * 46'(w_q);
    reduced_q <= lift(kem_i ? kem_rest : dsa_rest, q);
  end

  assign u_o = mix_after_i ? add(x_q[2], reduced_q, q) : x_q[2];
  assign v_o = mix_after_i ? subtract(x_q[2], reduced_q, q) : reduced_q;
endmodule
