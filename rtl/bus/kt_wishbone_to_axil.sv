// Puts an AXI4-Lite subordinate, such as the tile, on Wishbone B4, by way of APB4.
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
  kt_apb_pkg::apb_req_t req;
  kt_apb_pkg::apb_rsp_t rsp;
  logic secure;

  kt_wishbone_to_apb front (
      .apb_req_o(req),
      .secure_o(secure),
      .apb_rsp_i(rsp),
      .*
  );

  kt_apb_to_axil back (
      .apb_req_i(req),
      .secure_i(secure),
      .apb_rsp_o(rsp),
      .*
  );
endmodule
