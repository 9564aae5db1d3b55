// The rounds unrolled, one to a stage. Every block leaves from the last stage, and a shorter key
// makes it enter further down. kt_aes_cipher describes the ports.
module kt_aes_pipeline
  import kt_aes_cipher_pkg::*;
#(
    parameter type ticket_t = logic
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,
    input logic advance_i,

    input key_size_e size_i,
    input logic      inverse_i,
    input state_t    keys_i   [MaxRounds+1], // In the order of use, whichever the direction.

    input logic    valid_i,
    input state_t  block_i,
    input ticket_t ticket_i,

    output logic    valid_o,
    output state_t  block_o,
    output ticket_t ticket_o,
    output logic    empty_o
);
  // Element r is what round r works on.
  logic [MaxRounds:1] valid_q, valid_d, inverse_q, enter;
  state_t states[1:MaxRounds];
  ticket_t tickets[1:MaxRounds];
  state_t whitened, substituted;

  assign whitened = block_i ^ keys_i[0];
  assign enter = MaxRounds'(1) << first_round(size_i) - 1'b1;
  assign valid_d = valid_q << 1 | (valid_i ? enter : '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_q <= '0;
    else if (clear_i) valid_q <= '0;
    else if (advance_i) valid_q <= valid_d;
  end

  // The direction steers hundreds of gates in a round, so each round has its own copy.
  always_ff @(posedge clk_i) begin
    if (advance_i) inverse_q <= inverse_q << 1 & ~enter | (inverse_i ? enter : '0);
  end

  for (genvar r = 1; r <= MaxRounds; r++) begin : gen_round
    localparam bit Entry = r == first_round(Key128) || r == first_round(Key192);
    logic load;
    state_t state_q;
    ticket_t ticket_q, ticket_d;

    assign load = advance_i && valid_d[r];

    if (r == 1) begin : gen_first
      always_ff @(posedge clk_i) begin
        if (clear_i) state_q <= '0;
        else if (load) state_q <= whitened;
      end

      assign ticket_d = ticket_i;
    end else begin : gen_later
      kt_aes_stage #(
          .Entry(Entry)
      ) u_stage (
          .clk_i,
          .clear_i,
          .load_i(load),
          .state_i(states[r-1]),
          .key_i(keys_i[r-1]),
          .inverse_i(inverse_q[r-1]),
          .enter_i(enter[r]),
          .block_i(whitened),
          .state_o(state_q)
      );

      assign ticket_d = Entry && enter[r] ? ticket_i : tickets[r-1];
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) ticket_q <= '0;
      else if (load) ticket_q <= ticket_d;
    end

    assign states[r] = state_q;
    assign tickets[r] = ticket_q;
  end

  assign valid_o = valid_q[MaxRounds];
  assign substituted = sub_bytes(states[MaxRounds], inverse_q[MaxRounds]);
  assign block_o = finish_last_round(substituted, keys_i[MaxRounds], inverse_q[MaxRounds]);
  assign ticket_o = tickets[MaxRounds];
  assign empty_o = valid_q == '0;
endmodule
