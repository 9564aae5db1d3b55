// SHA3-256, SHA3-512 and SHAKE256, a word at a time. The message brings its first byte of padding.
module kt_lattice_sponge
  import kt_keccak_pkg::*;
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Rounds = 2
) (
    input logic  clk_i,
    input logic  begin_i,  // Zeroes the state.
    input rate_e rate_i,

    input  logic  absorb_i,
    input  word_t word_i,
    input  logic  last_i,
    output logic  ready_o,

    input  logic  squeeze_i,  // Takes word_o, if it is valid.
    output logic  valid_o,
    output word_t word_o
);
  logic [4:0] position_q, last_position;
  logic short_q, closing_q, spent_q, at_end, pads, ready, idle;
  lane_t lane;
  lanes_t state;

  assign last_position = short_q ? 5'd8 : 5'd16;
  assign at_end = position_q == last_position;
  assign pads = closing_q || last_i && at_end;
  assign lane = (closing_q ? '0 : word_i) | {pads, 63'b0};
  assign ready_o = ready && !closing_q;
  assign valid_o = idle && !closing_q && !spent_q;
  assign word_o = position_q[4] ? state[16] : state[5'(position_q[3:0])];

  kt_keccak #(
      .Rounds(Rounds)
  ) u_keccak (
      .clk_i,
      .clear_i(begin_i),
      .valid_i(absorb_i || closing_q),
      .ready_o(ready),
      .lanes_i({Rounds{lane}}),
      .pair_i(1'b0),
      .position_i(position_q),
      .last_i(at_end),
      .restore_i(1'b0),
      .squeeze_i(spent_q),
      .idle_o(idle),
      .state_o(state)
  );

  always_ff @(posedge clk_i) begin
    spent_q <= !begin_i && squeeze_i && valid_o && at_end;
    if (begin_i) begin
      {short_q, position_q, closing_q} <= {rate_i == RateBytes72, 6'b0};
    end else if (absorb_i && ready_o && last_i && !at_end) begin
      {position_q, closing_q} <= {last_position, 1'b1};
    end else if ((absorb_i || closing_q) && ready || squeeze_i && valid_o) begin
      {position_q, closing_q} <= {at_end ? 5'd0 : position_q + 1'b1, 1'b0};
    end
  end
endmodule
