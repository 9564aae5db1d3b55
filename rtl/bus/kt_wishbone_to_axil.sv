// Puts an AXI4-Lite subordinate, such as the tile, on Wishbone B4, with classic cycles. A cycle that
// its master drops still takes effect, but is not acknowledged.
module kt_wishbone_to_axil (
    input logic clk_i,
    input logic rst_ni,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [15:0] wb_adr_i,  // Of a byte.
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    input  logic [ 1:0] wb_tga_i,  // Bit 0: privileged. Bit 1: the secure element.
    output logic        wb_ack_o,
    output logic        wb_err_o,
    output logic [31:0] wb_dat_o,

    output kt_axi_pkg::lite_req_t lite_req_o,
    input  kt_axi_pkg::lite_rsp_t lite_rsp_i
);
  kt_apb_pkg::apb_req_t req_q;
  kt_apb_pkg::apb_rsp_t rsp;
  logic secure_q, asking, dropped_q, answered;

  assign asking = wb_cyc_i && wb_stb_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {req_q, secure_q, dropped_q} <= '0;
    end else if (rsp.ready) begin
      {req_q, dropped_q} <= '0;
    end else if (req_q.select) begin
      {req_q.enable, dropped_q} <= {1'b1, dropped_q || !asking};
    end else if (asking) begin
      secure_q <= wb_tga_i[1];
      req_q <= '{
          select: 1'b1,
          enable: 1'b0,
          write: wb_we_i,
          prot: 3'(wb_tga_i[0]),
          strobe: wb_sel_i,
          address: wb_adr_i,
          data: wb_dat_i
      };
    end
  end

  kt_apb_to_axil bridge (
      .clk_i,
      .rst_ni,
      .apb_req_i(req_q),
      .secure_i(secure_q),
      .apb_rsp_o(rsp),
      .lite_req_o,
      .lite_rsp_i
  );

  assign answered = rsp.ready && asking && !dropped_q;
  assign wb_ack_o = answered && !rsp.error;
  assign wb_err_o = answered && rsp.error;
  assign wb_dat_o = answered ? rsp.data : '0;
endmodule
