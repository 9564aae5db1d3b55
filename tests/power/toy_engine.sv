// An engine that takes a key and then a block through one register, as the AES engine does. It
// writes the key to one row of a RAM, and answers with another: bits 7:4 and 11:8 of the options.
// With bit 0 it refuses, and with bit 1 it hangs.
module toy_engine
  import kt_engine_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           start_i,
    input  command_t       command_i,
    input  logic           in_valid_i,
    output logic           in_ready_o,
    input  beat_t          in_i,
    output logic           out_valid_o,
    input  logic           out_ready_i,
    output block_t         out_o,
    output logic           done_o,
    output logic     [4:0] error_o,
    output logic           busy_o
);
  logic [4:0] step_q;  // Takes the key, takes the block, waits, reads, answers.
  block_t beat_q;
  logic clk, unused;

  assign {busy_o, in_ready_o} = {|step_q, |step_q[1:0]};
  assign {out_valid_o, done_o} = {2{step_q[4]}};
  assign error_o = 5'(command_i.options[0]);
  assign unused = ^{command_i, in_valid_i, in_i, out_ready_i};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) step_q <= '0;
    else if (!(step_q[0] && command_i.options[1])) step_q <= {step_q[3:0], start_i};
  end

  kt_clock_gate u_gate (
      .clk_i,
      .enable_i(in_ready_o),
      .clk_o(clk)
  );

  always_ff @(posedge clk) beat_q <= in_i.data;

  kt_ram #(
      .Bytes(16),
      .Rows(16)
  ) u_ram (
      .clk_i,
      .read_i(step_q[3]),
      .read_row_i(command_i.options[11:8]),
      .read_data_o(out_o),
      .write_i(step_q[1]),
      .write_row_i(command_i.options[7:4]),
      .write_strobe_i('1),
      .write_data_i(beat_q)
  );
endmodule
