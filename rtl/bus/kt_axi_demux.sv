// Splits an AXI4 bus in two by the top bit of the address.
module kt_axi_demux
  import kt_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  read_req_t  read_req_i,
    output read_rsp_t  read_rsp_o,
    input  write_req_t write_req_i,
    output write_rsp_t write_rsp_o,

    output read_req_t  read_req_o [2],
    input  read_rsp_t  read_rsp_i [2],
    output write_req_t write_req_o[2],
    input  write_rsp_t write_rsp_i[2]
);
  logic read_to, read_from, may_read, write_to, write_from, may_write;

  assign read_to = read_req_i.ar.address[31];
  assign write_to = write_req_i.aw.address[31];

  kt_axi_order reads (
      .clk_i,
      .rst_ni,
      .wanted_i(read_to),
      .allowed_o(may_read),
      .issued_i(read_req_i.ar_valid && read_rsp_o.ar_ready),
      .answered_i(read_rsp_o.r_valid && read_rsp_o.r_last),
      .current_o(read_from)
  );

  kt_axi_order writes (
      .clk_i,
      .rst_ni,
      .wanted_i(write_to),
      .allowed_o(may_write),
      .issued_i(write_req_i.aw_valid && write_rsp_o.aw_ready),
      .answered_i(write_rsp_o.b_valid),
      .current_o(write_from)
  );

  for (genvar i = 0; i < 2; i++) begin : g_subordinate
    always_comb begin
      read_req_o[i] = read_req_i;
      read_req_o[i].ar_valid &= may_read && read_to == i;
      write_req_o[i] = write_req_i;
      write_req_o[i].aw_valid &= may_write && write_to == i;
      write_req_o[i].w_valid &= may_write && write_to == i;
    end
  end

  always_comb begin
    read_rsp_o = read_rsp_i[read_from];
    read_rsp_o.ar_ready = may_read && read_rsp_i[read_to].ar_ready;
    write_rsp_o = write_rsp_i[write_from];
    write_rsp_o.aw_ready = may_write && write_rsp_i[write_to].aw_ready;
    write_rsp_o.w_ready = may_write && write_rsp_i[write_to].w_ready;
  end
endmodule
