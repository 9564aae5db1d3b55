// SHA-2's message schedule. It works one cycle ahead of the rounds, and adds their constants.
module kt_sha2_schedule
  import kt_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 2,
    parameter bit          Wide   = 1'b1
) (
    input logic clk_i,
    input logic clear_i,
    input logic wide_i,

    input  logic               valid_i,  // As in kt_sha2.
    output logic               ready_o,
    input  word_t [Rounds-1:0] lanes_i,

    output logic               valid_o,
    output logic               first_o,      // These rounds begin a block,
    output logic               last_o,       // or end one.
    output word_t [Rounds-1:0] scheduled_o,
    output logic               idle_o
);
  localparam int unsigned StepBits = $clog2((Wide ? WideRounds : NarrowRounds) / Rounds);

  logic [StepBits-1:0] step_q;
  logic loading, advance, last;
  window_t window_q, window;
  word_t [Rounds-1:0] words, scheduled, scheduled_q;

  assign loading = step_q < StepBits'(16 / Rounds);
  assign advance = valid_i || !loading;
  assign last = step_q == StepBits'((wide_i ? WideRounds : NarrowRounds) / Rounds - 1);
  assign ready_o = loading && (wide_i || Rounds == 2 || step_q[0]);
  assign idle_o = step_q == 0 && !valid_o;

  assign window = window_q & {16{used_bits(Wide)}};
  assign scheduled_o = scheduled_q & {Rounds{used_bits(Wide)}};

  for (genvar i = 0; i < Rounds; i++) begin : g_word
    logic [6:0] t;
    word_t given;

    assign t = 7'(Rounds * step_q + i);
    assign given = wide_i ? swap_bytes(lanes_i[i]) : swap_bytes(lanes_i[0] >> 32 * t[0]);
    assign words[i] = loading ? given & used_bits(wide_i) : expand(window >> 64 * i, wide_i);
    assign scheduled[i] = words[i] + (RoundConstants[t] & used_bits(wide_i));
  end

  kt_wiped_register #(
      .Bits($bits({window_q, scheduled_q}))
  ) u_words (
      .clk_i,
      .clear_i,
      .load_i(advance),
      .d_i({words, window[15:Rounds], scheduled}),
      .q_o({window_q, scheduled_q})
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {step_q, valid_o, first_o, last_o} <= '0;
    end else begin
      if (advance) step_q <= last ? '0 : step_q + 1'b1;
      {valid_o, first_o, last_o} <= {advance, step_q == 0, last};
    end
  end
endmodule
