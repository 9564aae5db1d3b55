// An engine's data port keeps AXI4, and moves data only for the job's owner.
module kt_data_port_proof
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
(
    input logic clk_i,

    input read_req_t          read_i,
    input write_req_t         write_i,
    input owner_e             owner_i,
    input logic               wants_input_i,
    input logic       [ 15:0] needed_i,
    input logic               in_ready_i,
    input logic               has_output_i,
    input logic               out_valid_i,
    input logic       [127:0] out_i,

    output logic covered_o
);
  logic rst_ni, in_valid, out_ready;
  read_rsp_t read;
  write_rsp_t write;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_data_port port (
      .read_req_i(read_i),
      .read_rsp_o(read),
      .write_req_i(write_i),
      .write_rsp_o(write),
      .needs_clock_o(),
      .refusal_o(),
      .in_valid_o(in_valid),
      .in_o(),
      .short_beat_o(),
      .out_ready_o(out_ready),
      .*
  );

  kt_handshake #(6) b (
      .clk_i,
      .rst_ni,
      .valid_i(write.b_valid),
      .ready_i(write_i.b_ready),
      .payload_i({write.b_id, write.b_resp})
  );

  kt_handshake #(135) r (
      .clk_i,
      .rst_ni,
      .valid_i(read.r_valid),
      .ready_i(read_i.r_ready),
      .payload_i({read.r_id, read.r_resp, read.r_last, read.r_data})
  );

  logic [1:0] addressed_q = '0, ended_q = '0, reads_q = '0;
  burst_t aw_q, ar_q;
  logic answered, read_ended;

  assign read_ended = read.r_valid && read.r_last && read_i.r_ready;
  assign answered = write.b_valid && write_i.b_ready;

  always_ff @(posedge clk_i) begin
    addressed_q <= addressed_q + 2'(write_i.aw_valid && write.aw_ready) - 2'(answered);
    ended_q <= ended_q + 2'(write_i.w_valid && write.w_ready && write_i.w_last) - 2'(answered);
    reads_q <= reads_q + 2'(read_i.ar_valid && read.ar_ready) - 2'(read_ended);
    if (write_i.aw_valid && write.aw_ready) aw_q <= write_i.aw;
    if (read_i.ar_valid && read.ar_ready) ar_q <= read_i.ar;
  end

  always_comb begin
    if (!rst_ni) assume (!write_i.aw_valid && !write_i.w_valid && !read_i.ar_valid);
    if (write.b_valid) assert (addressed_q == 1 && ended_q == 1 && write.b_id == aw_q.id);
    if (read.r_valid) assert (reads_q != 0 && (read.r_resp == Okay || read.r_data == 0));
    if (in_valid) assert (kt_reg_pkg::owner_of(aw_q.prot, aw_q.secure) == owner_i);
    if (out_ready) assert (kt_reg_pkg::owner_of(ar_q.prot, ar_q.secure) == owner_i);
  end

  assign covered_o = write.b_valid && write.b_resp == Okay && reads_q == 2 && read.r_data != 0;
endmodule
