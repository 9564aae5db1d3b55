// Puts an AXI4-Lite subordinate, such as the tile, on APB4. Nothing is posted, so PSLVERR is precise.
module kt_apb_to_axil
  import kt_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  kt_apb_pkg::apb_req_t apb_req_i,
    input  logic                 secure_i,   // PAUSER: the secure element makes this access.
    output kt_apb_pkg::apb_rsp_t apb_rsp_o,

    output lite_req_t lite_req_o,
    input  lite_rsp_t lite_rsp_i
);
  logic aw_valid_q, w_valid_q, ar_valid_q;
  resp_e resp;

  // APB holds its request from the set-up phase to the answer.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {aw_valid_q, w_valid_q, ar_valid_q} <= '0;
    end else if (apb_req_i.select && !apb_req_i.enable) begin
      {aw_valid_q, w_valid_q, ar_valid_q} <= {{2{apb_req_i.write}}, !apb_req_i.write};
    end else begin
      if (lite_rsp_i.aw_ready) aw_valid_q <= 1'b0;
      if (lite_rsp_i.w_ready) w_valid_q <= 1'b0;
      if (lite_rsp_i.ar_ready) ar_valid_q <= 1'b0;
    end
  end

  assign lite_req_o = '{
          aw_valid: aw_valid_q,
          aw_address: apb_req_i.address,
          aw_prot: apb_req_i.prot,
          aw_secure: secure_i,
          w_valid: w_valid_q,
          w_strobe: apb_req_i.strobe,
          w_data: apb_req_i.data,
          b_ready: 1'b1,
          ar_valid: ar_valid_q,
          ar_address: apb_req_i.address,
          ar_prot: apb_req_i.prot,
          ar_secure: secure_i,
          r_ready: 1'b1
      };

  assign resp = lite_rsp_i.b_valid ? lite_rsp_i.b_resp : lite_rsp_i.r_resp;
  assign apb_rsp_o.ready = lite_rsp_i.b_valid || lite_rsp_i.r_valid;
  assign apb_rsp_o.error = apb_rsp_o.ready && failed(resp);
  assign apb_rsp_o.data = lite_rsp_i.r_data;
endmodule
