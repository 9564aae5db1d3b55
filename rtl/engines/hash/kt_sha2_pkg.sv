// SHA-2's functions and constants (FIPS 180-4).
//
// One datapath serves both word sizes. With `wide` low, a 32-bit word sits in the upper half of a
// word_t above zeros, so the adders need no change, and SHA-256's constants are SHA-512's, cut off.
package kt_sha2_pkg;
  typedef logic [31:0] half_t;
  typedef logic [63:0] word_t;
  typedef struct packed {word_t h, g, f, e, d, c, b, a;} state_t;
  typedef word_t [15:0] window_t;  // The last 16 words of the schedule, the oldest at 0.

  localparam int unsigned NarrowRounds = 64;
  localparam int unsigned WideRounds = 80;

  // The bits of a word_t that count.
  function automatic word_t used_bits(logic wide);
    return {32'hffff_ffff, {32{wide}}};
  endfunction

  // Turns eight bytes of a string into a big-endian word, or back.
  function automatic word_t swap_bytes(word_t x);
    return {x[7:0], x[15:8], x[23:16], x[31:24], x[39:32], x[47:40], x[55:48], x[63:56]};
  endfunction

  function automatic half_t rotr32(half_t x, int n);
    return x >> n | x << 32 - n;
  endfunction

  function automatic word_t rotr64(word_t x, int n);
    return x >> n | x << 64 - n;
  endfunction

  // The capital and the small sigmas of 4.1.2 and 4.1.3.
  function automatic word_t sum0(word_t x, logic wide);
    if (wide) return rotr64(x, 28) ^ rotr64(x, 34) ^ rotr64(x, 39);
    return {rotr32(x[63:32], 2) ^ rotr32(x[63:32], 13) ^ rotr32(x[63:32], 22), 32'b0};
  endfunction

  function automatic word_t sum1(word_t x, logic wide);
    if (wide) return rotr64(x, 14) ^ rotr64(x, 18) ^ rotr64(x, 41);
    return {rotr32(x[63:32], 6) ^ rotr32(x[63:32], 11) ^ rotr32(x[63:32], 25), 32'b0};
  endfunction

  function automatic word_t sigma0(word_t x, logic wide);
    if (wide) return rotr64(x, 1) ^ rotr64(x, 8) ^ x >> 7;
    return {rotr32(x[63:32], 7) ^ rotr32(x[63:32], 18) ^ x[63:32] >> 3, 32'b0};
  endfunction

  function automatic word_t sigma1(word_t x, logic wide);
    if (wide) return rotr64(x, 19) ^ rotr64(x, 61) ^ x >> 6;
    return {rotr32(x[63:32], 17) ^ rotr32(x[63:32], 19) ^ x[63:32] >> 10, 32'b0};
  endfunction

  function automatic word_t choose(word_t x, word_t y, word_t z);
    return x & y | ~x & z;
  endfunction

  function automatic word_t majority(word_t x, word_t y, word_t z);
    return x & y | z & (x | y);
  endfunction

  // A sum whose carries have not run yet.
  typedef struct packed {word_t sum, carry;} partial_t;

  function automatic partial_t add(partial_t p, word_t x);
    return '{sum: p.sum ^ p.carry ^ x, carry: majority(p.sum, p.carry, x) << 1};
  endfunction

  // Step 3 of 6.2.2 and 6.4.2, given K + W. No path has more than one carry chain.
  function automatic state_t round(state_t s, word_t scheduled, logic wide);
    partial_t t1, a, e;
    if (kt_tech_pkg::IsFpga) return chained_round(s, scheduled, wide);
    t1 = add(add({s.h, scheduled}, choose(s.e, s.f, s.g)), sum1(s.e, wide));
    e = add(t1, s.d);
    a = add(add({majority(s.a, s.b, s.c), sum0(s.a, wide)}, t1.carry), t1.sum);
    return {s.g, s.f, s.e, e.sum + e.carry, s.c, s.b, s.a, a.sum + a.carry};
  endfunction

  // The same round for an FPGA, where a whole adder is half the size of a carry-save one.
  function automatic state_t chained_round(state_t s, word_t scheduled, logic wide);
    word_t t1 = (s.h + scheduled) + (choose(s.e, s.f, s.g) + sum1(s.e, wide));
    word_t t2 = majority(s.a, s.b, s.c) + sum0(s.a, wide);
    return {s.g, s.f, s.e, s.d + t1, s.c, s.b, s.a, t1 + t2};
  endfunction

  // Step 1: the word that follows a window.
  function automatic word_t expand(window_t w, logic wide);
    return sigma1(w[14], wide) + w[9] + sigma0(w[1], wide) + w[0];
  endfunction

  // The first 64 bits of the fraction of a square or cube root below 8, by Newton's method.
  function automatic word_t root_fraction(int number, int degree);
    logic [207:0] n = 208'(degree), scaled = 208'(number) << 64 * degree, root, next = 208'd8 << 64;
    do begin
      root = next;
      next = ((n - 1) * root + scaled / (degree == 3 ? root * root : root)) / n;
    end while (next < root);
    return root[63:0];
  endfunction

  function automatic int prime_after(int number);
    int candidate = number + 1, divisor = 2;
    while (divisor * divisor <= candidate) begin
      if (candidate % divisor != 0) divisor++;
      else begin
        candidate++;
        divisor = 2;
      end
    end
    return candidate;
  endfunction

  typedef word_t [WideRounds-1:0] table_t;

  function automatic table_t roots_of_primes(int count, int degree);
    table_t roots = '0;
    int prime = 1;
    for (int i = 0; i < count; i++) begin
      prime = prime_after(prime);
      roots[i] = root_fraction(prime, degree);
    end
    return roots;
  endfunction

  // 4.2.3, and 5.3.2 to 5.3.5.
  localparam table_t RoundConstants = roots_of_primes(WideRounds, 3);
  localparam table_t SquareRoots = roots_of_primes(16, 2);
  localparam state_t Initial512 = SquareRoots[7:0];
  localparam state_t Initial384 = SquareRoots[15:8];
  localparam state_t Initial256 = Initial512 & {8{used_bits(1'b0)}};
  localparam state_t Initial224 = Initial384 << 32 & {8{used_bits(1'b0)}};

  // 5.3.6: SHA-512/t starts from a hash of its own name.
  function automatic state_t initial_named(logic [87:0] name);
    word_t [7:0] start = Initial512 ^ {64{8'ha5}}, state = start;
    window_t w = '0;
    {w[0], w[1]} = {name, 8'h80, 32'b0};
    w[15] = 64'($bits(name));
    for (int t = 0; t < WideRounds; t++) begin
      state = round(state, RoundConstants[t] + w[0], 1'b1);
      w = {expand(w, 1'b1), w[15:1]};
    end
    for (int i = 0; i < 8; i++) state[i] += start[i];
    return state;
  endfunction

  localparam state_t Initial512To224 = initial_named("SHA-512/224");
  localparam state_t Initial512To256 = initial_named("SHA-512/256");

  // A state as a string of bytes. A narrow one fills the first 32.
  function automatic logic [511:0] digest(state_t state, logic wide);
    word_t [7:0] words = state, lanes;
    for (int i = 0; i < 8; i++) lanes[i] = swap_bytes(words[i]);
    if (!wide)
      for (int i = 0; i < 4; i++) lanes[i] = swap_bytes({words[2*i][63:32], words[2*i+1][63:32]});
    return lanes;
  endfunction
endpackage
