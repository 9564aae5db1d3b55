// The multiplexer keeps each channel steady, and never mixes two managers' bursts.
module kt_axi_mux_proof
  import kt_axi_pkg::*;
(
    input  logic             clk_i,
    input  read_req_t  [2:0] reads_i,
    input  write_req_t [2:0] writes_i,
    input  read_rsp_t        read_rsp_i,
    input  write_rsp_t       write_rsp_i,
    output logic             covered_o
);
  localparam int unsigned BurstBits = $bits(burst_t);

  logic rst_ni, in_burst_q = 1'b0;
  logic [2:0] unfinished_q = '0;
  id_t id_q;
  read_req_t reads[3], read;
  read_rsp_t read_rsps[3];
  write_req_t writes[3], write;
  write_rsp_t write_rsps[3];

  kt_reset reset (
      .clk_i,
      .rst_no(rst_ni)
  );

  kt_axi_mux #(3) mux (
      .clk_i,
      .rst_ni,
      .read_req_i(reads),
      .read_rsp_o(read_rsps),
      .write_req_i(writes),
      .write_rsp_o(write_rsps),
      .read_req_o(read),
      .read_rsp_i,
      .write_req_o(write),
      .write_rsp_i
  );

  for (genvar i = 0; i < 3; i++) begin : g_manager
    assign {reads[i], writes[i]} = {reads_i[i], writes_i[i]};

    kt_handshake #(
        .Bits(BurstBits),
        .Assumed(1'b1)
    ) ar (
        .clk_i,
        .rst_ni,
        .valid_i(reads[i].ar_valid),
        .ready_i(read_rsps[i].ar_ready),
        .payload_i(reads[i].ar)
    );

    kt_handshake #(
        .Bits(BurstBits),
        .Assumed(1'b1)
    ) aw (
        .clk_i,
        .rst_ni,
        .valid_i(writes[i].aw_valid),
        .ready_i(write_rsps[i].aw_ready),
        .payload_i(writes[i].aw)
    );

    kt_handshake #(
        .Bits(129),
        .Assumed(1'b1)
    ) w (
        .clk_i,
        .rst_ni,
        .valid_i(writes[i].w_valid),
        .ready_i(write_rsps[i].w_ready),
        .payload_i({writes[i].w_last, writes[i].w_data})
    );

    // kt_dma_proof shows that a burst's data has no gap.
    always_ff @(posedge clk_i) unfinished_q[i] <= writes[i].w_valid && !writes[i].w_last;
    always_comb if (unfinished_q[i]) assume (writes[i].w_valid);
  end

  kt_handshake #(BurstBits) ar (
      .clk_i,
      .rst_ni,
      .valid_i(read.ar_valid),
      .ready_i(read_rsp_i.ar_ready),
      .payload_i(read.ar)
  );

  kt_handshake #(BurstBits) aw (
      .clk_i,
      .rst_ni,
      .valid_i(write.aw_valid),
      .ready_i(write_rsp_i.aw_ready),
      .payload_i(write.aw)
  );

  kt_handshake #(129) w (
      .clk_i,
      .rst_ni,
      .valid_i(write.w_valid),
      .ready_i(write_rsp_i.w_ready),
      .payload_i({write.w_last, write.w_data})
  );

  always_ff @(posedge clk_i) {in_burst_q, id_q} <= {!write_taken(write, write_rsp_i), write.aw.id};
  always_comb if (in_burst_q) assert (write.aw.id[1:0] == id_q[1:0]);

  assign covered_o = in_burst_q && id_q[1:0] == 2 && writes[0].aw_valid;
endmodule
