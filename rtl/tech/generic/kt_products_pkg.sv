// The heart of the public-key engine's multiplier. Synthesis makes one tree of both products.
package kt_products_pkg;
  typedef logic [575:0] long_t;
  typedef logic [43:0] short_t;

  function automatic long_t sum_of_products(long_t a, short_t x, long_t b, short_t y);
    return a * long_t'(x) + b * long_t'(y);
  endfunction
endpackage
