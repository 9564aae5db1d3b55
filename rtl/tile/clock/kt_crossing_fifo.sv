// A queue between two unrelated clocks. Its pointers cross in Gray code.
module kt_crossing_fifo #(
    parameter int unsigned Bits = 1
) (
    input logic rst_ni,

    input  logic            in_clk_i,
    input  logic            in_valid_i,
    output logic            in_ready_o,
    input  logic [Bits-1:0] in_i,
    input  logic            wipe_i,      // Overwrites the items, which the reader must be dropping.
    output logic            drained_o,

    input  logic            out_clk_i,
    output logic            out_valid_o,
    input  logic            out_ready_i,
    output logic [Bits-1:0] out_o
);
  localparam int unsigned IndexBits = 3;  // Eight items cover a pointer's round trip.

  typedef logic [IndexBits:0] pointer_t;

  function automatic pointer_t gray(pointer_t count);
    return count ^ count >> 1;
  endfunction

  logic [2**IndexBits-1:0][Bits-1:0] items_q;
  pointer_t written_q, written_gray_q, written_seen, read_q, read_gray_q, read_seen;

  assign in_ready_o = (written_gray_q ^ read_seen) != gray(pointer_t'(2 ** IndexBits));
  assign drained_o = written_gray_q == read_seen;
  assign out_valid_o = read_gray_q != written_seen;
  assign out_o = items_q[read_q[IndexBits-1:0]];

  always_ff @(posedge in_clk_i or negedge rst_ni) begin
    if (!rst_ni) {written_q, written_gray_q} <= '0;
    else if (in_valid_i && in_ready_o) begin
      {written_q, written_gray_q} <= {written_q + 1'b1, gray(written_q + 1'b1)};
    end
  end

  always_ff @(posedge in_clk_i) begin
    if (wipe_i) items_q <= '0;
    else if (in_valid_i && in_ready_o) items_q[written_q[IndexBits-1:0]] <= in_i;
  end

  always_ff @(posedge out_clk_i or negedge rst_ni) begin
    if (!rst_ni) {read_q, read_gray_q} <= '0;
    else if (out_valid_o && out_ready_i)
      {read_q, read_gray_q} <= {read_q + 1'b1, gray(read_q + 1'b1)};
  end

  kt_synchronizer #(
      .Bits($bits(pointer_t))
  ) to_reader (
      .clk_i(out_clk_i),
      .rst_ni,
      .in_i(written_gray_q),
      .out_o(written_seen)
  );

  kt_synchronizer #(
      .Bits($bits(pointer_t))
  ) to_writer (
      .clk_i(in_clk_i),
      .rst_ni,
      .in_i(read_gray_q),
      .out_o(read_seen)
  );
endmodule
