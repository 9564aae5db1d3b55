// Hash_DRBG's V, C and reseed counter, the spare register T, and the adder between them. The
// registers hold byte strings; the adder reads them as big-endian numbers.
module kt_drbg_state
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
(
    input logic clk_i,
    input logic clear_i,  // Overwrites T.
    input logic forget_i, // Overwrites the rest.

    input  step_e         step_i,
    input  sum_t          sum_i,
    input  logic  [255:0] digest_i,
    input  logic          hashed_i,
    output logic          settled_o, // The sum is ready. One that is stored waits for this.

    input  logic   shift_i,  // Four beats replace T.
    input  block_t beat_i,
    output block_t beat_o,

    output seed_t    v_o,
    output seed_t    c_o,
    output seed_t    t_o,
    output counter_t counter_o
);
  // T is as long as half a context, which has this form.
  typedef struct packed {
    logic [31:0] padding;
    counter_t counter;
    logic [7:0] gap;
    seed_t value;
  } half_context_t;

  half_context_t t_q, summed;
  seed_t left, right, addend, total, sum;
  counter_t increment;

  function automatic seed_t reversed(seed_t bytes);
    seed_t result;
    for (int i = 0; i < SeedBytes; i++) result[8*i+:8] = bytes[8*(SeedBytes-1-i)+:8];
    return result;
  endfunction

  assign t_o = t_q.value;
  assign beat_o = t_q[127:0];

  assign left = (sum_i.v ? v_o : '0) | (sum_i.t ? t_o : '0);
  assign right = (sum_i.c ? c_o : '0) | (sum_i.digest ? {digest_i, 184'b0} : '0);
  assign increment = sum_i.counter ? counter_o : counter_t'(sum_i.one);
  assign addend = reversed(right) | seed_t'(increment);
  assign sum = reversed(total);
  assign summed = '{value: sum, counter: counter_o, default: '0};

  // In an FPGA one carry chain would be slow, and its operands' wires would crowd a single row.
  if (kt_tech_pkg::IsFpga) begin : g_in_stages
    localparam int unsigned Words = 7;

    logic [Words-2:0] steady_q;
    logic [64*Words-$bits(seed_t):0] unused_carry;
    logic stored, changes;

    kt_staged_adder #(
        .Width(64 * Words),
        .Cycles(Words)
    ) u_adder (
        .clk_i,
        .a_i((64 * Words)'(reversed(left))),
        .b_i((64 * Words)'(addend)),
        .carry_i(1'b0),
        .sum_o({unused_carry[$high(unused_carry):1], total}),
        .carry_o(unused_carry[0])
    );

    assign stored = settled_o && (sum_i.to_v || sum_i.to_c || sum_i.to_t);
    assign changes = stored || sum_i == 0 || sum_i.digest && !hashed_i;
    assign settled_o = steady_q[0];

    always_ff @(posedge clk_i) steady_q <= changes ? '0 : {1'b1, steady_q[Words-2:1]};
  end else begin : g_at_once
    logic unused_hashed;

    assign unused_hashed = hashed_i;
    assign total = reversed(left) + addend;
    assign settled_o = 1'b1;
  end

  kt_wiped_register #(
      .Bits($bits(seed_t))
  ) u_v (
      .clk_i,
      .clear_i(forget_i),
      .load_i(sum_i.to_v && settled_o),
      .d_i(sum),
      .q_o(v_o)
  );

  kt_wiped_register #(
      .Bits($bits(seed_t))
  ) u_c (
      .clk_i,
      .clear_i(forget_i),
      .load_i(sum_i.to_c && settled_o),
      .d_i(sum),
      .q_o(c_o)
  );

  kt_wiped_register #(
      .Bits($bits(half_context_t))
  ) u_t (
      .clk_i,
      .clear_i,
      .load_i(sum_i.to_t && settled_o || shift_i),
      .d_i(shift_i ? {beat_i, t_q[511:128]} : summed),
      .q_o(t_q)
  );

  always_ff @(posedge clk_i) begin
    if (forget_i) counter_o <= '0;
    else if (step_i == StepLoadedV) counter_o <= t_q.counter;
    else if (step_i == StepInstantiated) counter_o <= 1;
    else if (step_i == StepAddCounter && settled_o) counter_o <= counter_o + 1'b1;
  end
endmodule
