// A queue in RAM. An item shows at the head two cycles after its push. It has no full flag: the
// user counts, and keeps at most Rows items in it.
module kt_fifo #(
    parameter int unsigned Bytes = 16,
    parameter int unsigned Rows  = 32   // A power of two.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,
    input logic wipe_i,   // Overwrites every item within 2 * Rows cycles, but for one at the head.

    input logic               push_i,
    input logic [8*Bytes-1:0] tail_i,

    output logic               valid_o,
    output logic [8*Bytes-1:0] head_o,
    input  logic               pop_i
);
  localparam int unsigned RowBits = $clog2(Rows);

  logic [RowBits:0] written_q, read_q;
  logic [RowBits-1:0] wiping_q;
  logic refill;

  assign refill = written_q != read_q && (!valid_o || pop_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {written_q, read_q, valid_o} <= '0;
    end else if (clear_i) begin
      {written_q, read_q, valid_o} <= '0;
    end else begin
      if (push_i) written_q <= written_q + 1'b1;
      if (refill) read_q <= read_q + 1'b1;
      valid_o <= refill || valid_o && !pop_i;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) wiping_q <= '0;
    else if (wipe_i) wiping_q <= wiping_q + 1'b1;
  end

  kt_ram #(
      .Bytes(Bytes),
      .Rows(Rows)
  ) ram (
      .clk_i,
      .read_i(refill || wipe_i && !valid_o),
      .read_row_i(read_q[RowBits-1:0]),
      .read_data_o(head_o),
      .write_i(push_i || wipe_i),
      .write_row_i(wipe_i ? wiping_q : written_q[RowBits-1:0]),
      .write_strobe_i('1),
      .write_data_i(wipe_i ? '0 : tail_i)
  );
endmodule
