// The configuration port keeps AXI4-Lite: it holds a response until it is taken, answers only what
// was asked, makes each access once, and answers within a few cycles if the manager listens.
module kt_axil_port_proof
  import kt_axi_pkg::*;
(
    input  logic                 clk_i,
    input  lite_req_t            req_i,
    input  kt_reg_pkg::reg_rsp_t answer_i,
    output logic                 covered_o
);
  logic rst_ni;
  lite_rsp_t rsp;
  kt_reg_pkg::reg_req_t access;
  logic [2:0] addresses_q = '0, words_q = '0, writes_q = '0, reads_q = '0, waited_q = '0;
  logic wrote, read, write_owed;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_axil_port port (
      .clk_i,
      .rst_ni,
      .lite_req_i(req_i),
      .lite_rsp_o(rsp),
      .needs_clock_o(),
      .req_o(access),
      .rsp_i(answer_i)
  );

  kt_handshake #(2) b (
      .clk_i,
      .rst_ni,
      .valid_i(rsp.b_valid),
      .ready_i(req_i.b_ready),
      .payload_i(rsp.b_resp)
  );

  kt_handshake #(34) r (
      .clk_i,
      .rst_ni,
      .valid_i(rsp.r_valid),
      .ready_i(req_i.r_ready),
      .payload_i({rsp.r_resp, rsp.r_data})
  );

  assign wrote = rsp.b_valid && req_i.b_ready;
  assign read = rsp.r_valid && req_i.r_ready;
  assign write_owed = addresses_q != 0 && words_q != 0 && !rsp.b_valid;

  always_ff @(posedge clk_i) begin
    addresses_q <= addresses_q + 3'(req_i.aw_valid && rsp.aw_ready) - 3'(wrote);
    words_q <= words_q + 3'(req_i.w_valid && rsp.w_ready) - 3'(wrote);
    writes_q <= writes_q + 3'(access.valid && access.write) - 3'(wrote);
    reads_q <= reads_q + 3'(req_i.ar_valid && rsp.ar_ready) - 3'(read);
    waited_q <= write_owed ? waited_q + 1'b1 : '0;
  end

  always_comb begin
    if (!rst_ni) assume (!req_i.aw_valid && !req_i.w_valid && !req_i.ar_valid);
    if (rsp.b_valid) assert (writes_q != 0);
    if (rsp.r_valid) assert (reads_q != 0);
    assert (writes_q <= addresses_q && writes_q <= words_q);
    assert (waited_q <= 2);
    if (reads_q != 0 && !rsp.r_valid) assert (access.valid && !access.write);
  end

  assign covered_o = writes_q == 2 && addresses_q == 3 && rsp.r_valid;
endmodule
