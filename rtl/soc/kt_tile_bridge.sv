// The core as an AXI4-Lite manager. A store is posted: it ends as soon as the tile has taken it. A
// load waits until every store has been answered.
module kt_tile_bridge
  import kt_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    input  logic                 wait_i,      // Rises only between requests.
    input  logic                 secure_i,

    output lite_req_t lite_req_o,
    input  lite_rsp_t lite_rsp_i
);
  logic address_sent_q, data_sent_q, address_sent, data_sent, storing, loading, stored;
  logic [2:0] posted_q;  // The tile's port holds three at most.

  assign storing = held_req_i.valid && !wait_i && held_req_i.write;
  assign loading = held_req_i.valid && !wait_i && !held_req_i.write && posted_q == 0;

  assign lite_req_o = '{
          aw_valid: storing && !address_sent_q,
          aw_address: {held_req_i.address[15:2], 2'b0},
          aw_prot: 3'(held_req_i.privileged),
          aw_secure: secure_i,
          w_valid: storing && !data_sent_q,
          w_strobe: held_req_i.strobe,
          w_data: held_req_i.data,
          b_ready: 1'b1,
          ar_valid: loading && !address_sent_q,
          ar_address: {held_req_i.address[15:2], 2'b0},
          ar_prot: 3'(held_req_i.privileged),
          ar_secure: secure_i,
          r_ready: 1'b1
      };

  assign address_sent = address_sent_q || storing && lite_rsp_i.aw_ready ||
      loading && lite_rsp_i.ar_ready;
  assign data_sent = data_sent_q || storing && lite_rsp_i.w_ready;
  assign stored = address_sent && data_sent;

  assign held_rsp_o = '{
          valid: stored || lite_rsp_i.r_valid,
          error: lite_rsp_i.r_valid && failed(lite_rsp_i.r_resp),
          data: lite_rsp_i.r_data
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {address_sent_q, data_sent_q, posted_q} <= '0;
    end else begin
      {address_sent_q, data_sent_q} <= held_rsp_o.valid ? '0 : {address_sent, data_sent};
      posted_q <= posted_q + 3'(stored) - 3'(lite_rsp_i.b_valid);
    end
  end
endmodule
