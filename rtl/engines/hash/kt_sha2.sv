// SHA-2's compression function over a stream of padded blocks, with no cycle between two blocks.
module kt_sha2
  import kt_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 2,    // Per cycle: 1 or 2.
    parameter bit          Wide   = 1'b1  // It can do SHA-512 too.
) (
    input logic clk_i,
    input logic clear_i,  // Drops the work and overwrites every register. Needed before first use.
    input logic wide_i,

    // Both only while idle_o is high.
    input logic   start_i,    // The state becomes initial_i.
    input state_t initial_i,
    input logic   restore_i,  // Lane 0 shifts in as h. Eight of these bring a state back.

    // Eight bytes of the message in lane 0, or in each lane if wide_i. They stay until ready_o.
    input  logic               valid_i,
    output logic               ready_o,
    input  word_t [Rounds-1:0] lanes_i,

    output logic   idle_o,
    output state_t state_o  // The hash so far, while idle_o is high.
);
  localparam state_t Used = {8{used_bits(Wide)}};

  logic running, first, last;
  word_t [Rounds-1:0] scheduled;
  state_t state_q, state_d, chain_q, addend, rounded, next;
  state_t stages[Rounds+1];

  kt_sha2_schedule #(
      .Rounds(Rounds),
      .Wide(Wide)
  ) u_schedule (
      .clk_i,
      .clear_i,
      .wide_i,
      .valid_i,
      .ready_o,
      .lanes_i,
      .valid_o(running),
      .first_o(first),
      .last_o(last),
      .scheduled_o(scheduled),
      .idle_o
  );

  assign state_o = state_q & Used;
  assign addend = last ? chain_q & Used : '0;
  assign stages[0] = state_o;

  // A block ends by adding the state that it began with. The new a and e come too late for that,
  // so their addends go in ahead of the last round: one through K + W, which reaches both, and the
  // difference through d, which reaches only e.
  for (genvar i = 0; i < Rounds; i++) begin : g_round
    state_t entering;
    word_t word;

    always_comb begin
      {entering, word} = {stages[i], scheduled[i]};
      if (i == Rounds - 1) begin
        word += addend.a;
        entering.d += addend.e - addend.a;
      end
    end

    kt_sha2_round u_round (
        .wide_i,
        .state_i(entering),
        .scheduled_i(word),
        .state_o(stages[i+1])
    );
  end

  assign rounded = stages[Rounds];
  assign next = '{
          a: rounded.a,
          b: rounded.b + addend.b,
          c: rounded.c + addend.c,
          d: rounded.d + addend.d,
          e: rounded.e,
          f: rounded.f + addend.f,
          g: rounded.g + addend.g,
          h: rounded.h + addend.h
      };

  assign state_d = running ? next : start_i ? initial_i : {swap_bytes(lanes_i[0]), state_o[511:64]};

  kt_wiped_register #(
      .Bits($bits(state_t))
  ) u_state (
      .clk_i,
      .clear_i,
      .load_i(running || start_i || restore_i),
      .d_i(state_d),
      .q_o(state_q)
  );

  kt_wiped_register #(
      .Bits($bits(state_t))
  ) u_chain (
      .clk_i,
      .clear_i,
      .load_i(first),
      .d_i(state_o),
      .q_o(chain_q)
  );
endmodule
