// Goes through the parts of a message to hash, in pieces of up to eight bytes.
module kt_drbg_message
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
(
    input logic clk_i,
    input logic rewind_i,

    input parts_t       parts_i,
    input logic         second_i,  // Hash_df's second hash.
    input logic   [7:0] prefix_i,
    input seed_t        v_i,
    input seed_t        c_i,
    input seed_t        t_i,

    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  block_t       in_i,
    input  logic   [7:0] in_left_i,

    input  logic   samples_valid_i,
    output logic   samples_ready_o,
    input  block_t samples_i,

    output logic        valid_o,
    input  logic        ready_i,
    output logic [63:0] piece_o,  // Zero past its end.
    output logic [ 3:0] bytes_o,
    output logic        ended_o   // There are no more pieces.
);
  // At half a bit each, twice the entropy that a digest can hold.
  localparam int unsigned SampleBytes = 1024 / 8;
  localparam logic [15:0] SeedBits = 16'(8 * SeedBytes);

  parts_t passed_q, waiting, part;
  logic [3:0] piece_q;
  logic [7:0] left;  // The part's bytes from this piece on, or at least nine.
  logic [6:0][63:0] register;
  logic high, from_input, last;

  assign waiting = parts_i & ~passed_q;
  assign part = waiting & -waiting;
  assign ended_o = parts_i != 0 && waiting == 0;

  assign high = piece_q[0];
  assign from_input = part.seed || part.extra;
  assign register = {8'b0, (part.v ? v_i : '0) | (part.c ? c_i : '0) | (part.t ? t_i : '0)};

  always_comb begin
    valid_o = waiting != 0;
    if (part.header) begin
      piece_o = 64'({SeedBits[7:0], SeedBits[15:8], 16'b0, second_i ? 8'd2 : 8'd1});
      left = 8'd5;
    end else if (part.prefix) begin
      {piece_o, left} = {64'(prefix_i), 8'd1};
    end else if (part.samples) begin
      {valid_o, piece_o} = {samples_valid_i, samples_i[64*high+:64]};
      left = 8'(SampleBytes) - {1'b0, piece_q, 3'b0};
    end else if (from_input) begin
      {valid_o, piece_o} = {in_valid_i, in_i[64*high+:64]};
      left = in_left_i - {4'b0, high, 3'b0};
    end else begin
      piece_o = register[piece_q[2:0]];
      left = 8'(SeedBytes) - {1'b0, piece_q, 3'b0};
    end
  end

  assign last = left <= 8;
  assign bytes_o = last ? left[3:0] : 4'd8;
  assign in_ready_o = from_input && ready_i && (high || last);
  assign samples_ready_o = part.samples && ready_i && high;

  always_ff @(posedge clk_i) begin
    if (rewind_i) begin
      {passed_q, piece_q} <= '0;
    end else if (valid_o && ready_i) begin
      if (last) passed_q <= passed_q | part;
      piece_q <= last ? '0 : piece_q + 1'b1;
    end
  end
endmodule
