// kt_axil_to_apb with the plain signals that bus models want.
module kt_axil_to_apb_bench (
    input logic clk_i,
    input logic rst_ni,

    input  logic        axi_awvalid,
    axi_wvalid,
    axi_bready,
    axi_arvalid,
    axi_rready,
    input  logic [15:0] axi_awaddr,
    axi_araddr,
    input  logic [ 2:0] axi_awprot,
    axi_arprot,
    input  logic [31:0] axi_wdata,
    input  logic [ 3:0] axi_wstrb,
    output logic        axi_awready,
    axi_wready,
    axi_bvalid,
    axi_arready,
    axi_rvalid,
    output logic [ 1:0] axi_bresp,
    axi_rresp,
    output logic [31:0] axi_rdata,

    output logic        apb_psel,
    apb_penable,
    apb_pwrite,
    output logic [ 2:0] apb_pprot,
    output logic [ 3:0] apb_pstrb,
    output logic [15:0] apb_paddr,
    output logic [31:0] apb_pwdata,
    input  logic        apb_pready,
    apb_pslverr,
    input  logic [31:0] apb_prdata
);
  kt_axi_pkg::lite_req_t req;
  kt_axi_pkg::lite_rsp_t rsp;

  assign req = {
    axi_awvalid,
    axi_awaddr,
    axi_awprot,
    1'b0,
    axi_wvalid,
    axi_wstrb,
    axi_wdata,
    axi_bready,
    axi_arvalid,
    axi_araddr,
    axi_arprot,
    1'b0,
    axi_rready
  };
  assign {axi_awready, axi_wready, axi_bvalid, axi_bresp} = rsp[40:36];
  assign {axi_arready, axi_rvalid, axi_rresp, axi_rdata} = rsp[35:0];

  kt_axil_to_apb adapter (
      .clk_i,
      .rst_ni,
      .lite_req_i(req),
      .lite_rsp_o(rsp),
      .apb_req_o({apb_psel, apb_penable, apb_pwrite, apb_pprot, apb_pstrb, apb_paddr, apb_pwdata}),
      .apb_rsp_i({apb_pready, apb_pslverr, apb_prdata})
  );
endmodule
