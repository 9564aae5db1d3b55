// Montgomery's product a * b / 2^(Digit * digits_i), modulo any odd number, a digit of b per cycle.
//
// Numbers are signed and never fully reduced: the product is above a * b / 2^(Digit * digits_i) by
// less than the modulus. Each step adds a multiple of a, and the multiple of the modulus that makes
// the lowest digit zero. That quotient digit is found a step ahead, from the two lowest digits, so
// no path goes through two multiplications. Products follow each other without a gap.
module kt_pubkey_multiplier
  import kt_products_pkg::*;
#(
    parameter int unsigned Width   = 528,
    parameter int unsigned Digit   = 44,
    parameter bit          InLimbs = 1'b0  // For an FPGA. A product then ends a few cycles later.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic flush_i, // Drops all work and takes the operands in. Zeros overwrite everything.

    input logic [Width-1:0] a_i,
    input logic [Width-1:0] b_i,
    input logic             configure_i,  // a_i is the modulus, and b_i is -1 / a_i in two digits.
    input logic             start_i,      // a_i must stay for one more cycle.
    input logic [      7:0] digits_i,     // At least four.

    output logic             ready_o,   // start_i may come in the next cycle.
    output logic             ending_o,  // product_o is valid in the next cycle.
    output logic [Width-1:0] product_o
);
  typedef logic [Digit-1:0] digit_t;
  typedef logic [2*Digit-1:0] pair_t;
  typedef logic [Width+Digit-1:0] sum_t;

  logic priming_q;  // The cycle that finds the first quotient digit.
  logic first_q;
  logic [7:0] steps_q;  // Those that are left, with this one.

  assign ready_o = !start_i && !priming_q && steps_q <= 3;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {priming_q, first_q, steps_q} <= '0;
    end else begin
      priming_q <= start_i && !flush_i;
      first_q <= priming_q || flush_i;
      if (flush_i) steps_q <= '0;
      else if (priming_q) steps_q <= digits_i;
      else if (steps_q != 0) steps_q <= steps_q - 1'b1;
    end
  end

  logic [Width-1:0] modulus_q, a_q;
  sum_t b_q;  // Its two lowest digits are this step's and the next one's.
  pair_t inverse_q, scaled_a_q, low_digits;
  digit_t digit_q, quotient_q;
  logic negative_q;  // digit_q has b's sign bit, and it is set.

  function automatic digit_t next_quotient();
    pair_t low = priming_q || first_q ? '0 : low_digits;
    return digit_t'((low * inverse_q + scaled_a_q * pair_t'(b_q)) >> Digit);
  endfunction

  always_ff @(posedge clk_i) begin
    if (configure_i || flush_i) {modulus_q, inverse_q} <= {a_i, pair_t'(b_i)};
    if (priming_q || flush_i) a_q <= a_i;
    if (start_i || flush_i) begin
      scaled_a_q <= pair_t'(a_i) * inverse_q;
      b_q <= {b_i, digit_t'(0)};
    end else begin
      b_q <= signed'(b_q) >>> Digit;
    end
    digit_q <= b_q[Digit+:Digit];
    negative_q <= steps_q == 2 && b_q[$high(b_q)];
    quotient_q <= next_quotient();
  end

  if (InLimbs) begin : g_limbs
    kt_pubkey_limbs #(
        .Width(Width),
        .Digit(Digit)
    ) u_limbs (
        .clk_i,
        .flush_i,
        .more_i(steps_q > 1),
        .last_i(steps_q == 1),
        .a_i(a_q),
        .digit_i({negative_q, digit_q}),
        .modulus_i(modulus_q),
        .quotient_i(quotient_q),
        .low_o(low_digits),
        .ending_o,
        .product_o
    );
  end else begin : g_whole
    function automatic logic [Width-1:0] next_product();
      sum_t sum = first_q ? '0 : sum_t'(signed'(product_o));
      long_t a = long_t'(signed'(a_q)), modulus = long_t'(modulus_q);
      sum += sum_t'(sum_of_products(a, short_t'(digit_q), modulus, short_t'(quotient_q)));
      sum -= {negative_q ? a_q : '0, digit_t'(0)};
      return Width'(sum >> Digit);
    endfunction

    always_ff @(posedge clk_i) if (steps_q != 0 || flush_i) product_o <= next_product();

    assign low_digits = pair_t'(product_o);
    assign ending_o = steps_q == 1;
  end
endmodule
