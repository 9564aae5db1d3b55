// The core as an AXI4 manager, for host memory: one row at a time.
module kt_host_bridge
  import kt_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,

    output read_req_t  read_req_o,
    input  read_rsp_t  read_rsp_i,
    output write_req_t write_req_o,
    input  write_rsp_t write_rsp_i
);
  logic begun_q, ar_valid_q, aw_valid_q, w_valid_q;
  burst_t row;

  assign row = burst(held_req_i.address[31:4], 5'd1, kt_codes_pkg::owner_e'(held_req_i.privileged));
  assign read_req_o = '{ar_valid: ar_valid_q, ar: row, r_ready: 1'b1};

  // The host sees none of the data that the core stores elsewhere.
  assign write_req_o = '{
          aw_valid: aw_valid_q,
          aw: row,
          b_ready: 1'b1,
          w_valid: w_valid_q,
          w_last: 1'b1,
          w_strobe: kt_soc_pkg::strobe_in_row(held_req_i),
          w_data: w_valid_q ? {4{held_req_i.data}} : '0
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {begun_q, ar_valid_q, aw_valid_q, w_valid_q, held_rsp_o} <= '0;
    end else if (!begun_q) begin
      begun_q <= held_req_i.valid;
      ar_valid_q <= held_req_i.valid && !held_req_i.write;
      {aw_valid_q, w_valid_q} <= {2{held_req_i.valid && held_req_i.write}};
    end else if (held_rsp_o.valid) begin
      {begun_q, held_rsp_o} <= '0;
    end else begin
      if (read_rsp_i.ar_ready) ar_valid_q <= 1'b0;
      if (write_rsp_i.aw_ready) aw_valid_q <= 1'b0;
      if (write_rsp_i.w_ready) w_valid_q <= 1'b0;
      held_rsp_o <= '{
          valid: read_rsp_i.r_valid || write_rsp_i.b_valid,
          error: failed(held_req_i.write ? write_rsp_i.b_resp : read_rsp_i.r_resp),
          data: read_rsp_i.r_data[32*held_req_i.address[3:2]+:32]
      };
    end
  end
endmodule
