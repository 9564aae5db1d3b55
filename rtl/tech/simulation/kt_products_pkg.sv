// The generic package's sum, 16 bits at a time. Verilator's own product takes cubic time in the
// width, which would halve the speed of the whole SoC while the public-key engine runs.
package kt_products_pkg;
  typedef logic [575:0] long_t;
  typedef logic [43:0] short_t;

  function automatic long_t sum_of_products(long_t a, short_t x, long_t b, short_t y);
    long_t sum;
    logic [63:0] column = '0;
    for (int i = 0; i < $bits(long_t); i += 16) begin
      column = (column >> 16) + 64'(a[i+:16]) * 64'(x) + 64'(b[i+:16]) * 64'(y);
      sum[i+:16] = column[15:0];
    end
    return sum;
  endfunction
endpackage
