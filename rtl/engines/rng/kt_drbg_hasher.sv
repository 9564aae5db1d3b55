// SHA-256 of a message that comes in pieces of any length up to eight bytes.
module kt_drbg_hasher
  import kt_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 2
) (
    input logic clk_i,
    input logic clear_i,
    input logic start_i,  // Begins a message. Only after clear_i, or with hashed_o.

    input  logic        valid_i,
    output logic        ready_o,
    input  word_t       piece_i,
    input  logic  [3:0] bytes_i,
    input  logic        ended_i,

    output logic         hashed_o,
    output logic [255:0] digest_o
);
  logic [29:0] bytes_q;
  logic [55:0] held_q;  // The bytes that do not fill a lane yet.
  logic [2:0] lane_q;
  logic marked_q, padded_q, fills, core_valid, core_ready, core_idle;
  logic [119:0] joined;
  word_t piece, lane;
  state_t state;

  assign piece = ended_i ? 64'h80 : piece_i;
  assign joined = 120'(piece) << {bytes_q[2:0], 3'b0} | 120'(held_q);
  assign fills = 4'(bytes_q[2:0]) + bytes_i >= 8;
  assign ready_o = !fills || core_ready;

  assign core_valid = ended_i ? !padded_q : valid_i && fills;
  assign lane = !marked_q ? joined[63:0] : lane_q == 7 ? swap_bytes(64'(bytes_q) << 3) : '0;

  assign hashed_o = padded_q && core_idle;
  assign digest_o = 256'(digest(state, 1'b0));

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      {bytes_q, held_q, lane_q, marked_q, padded_q} <= '0;
    end else begin
      if (valid_i && ready_o) begin
        bytes_q <= bytes_q + 30'(bytes_i);
        held_q <= fills ? joined[119:64] : joined[55:0];
      end
      if (core_valid && core_ready) begin
        lane_q <= lane_q + 1'b1;
        {marked_q, padded_q} <= {ended_i, marked_q && lane_q == 7};
      end
    end
  end

  kt_sha2 #(
      .Rounds(Rounds),
      .Wide(1'b0)
  ) u_sha2 (
      .clk_i,
      .clear_i,
      .wide_i(1'b0),
      .start_i,
      .initial_i(Initial256),
      .restore_i(1'b0),
      .valid_i(core_valid),
      .ready_o(core_ready),
      .lanes_i({Rounds{lane}}),
      .idle_o(core_idle),
      .state_o(state)
  );
endmodule
