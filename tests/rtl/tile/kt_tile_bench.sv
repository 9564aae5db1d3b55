// The tile with its three kinds of configuration port, its DMA, and the AES engine's data port.
module kt_tile_bench
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
#(
    parameter int Size    = 1,  // Of the engines: fast or compact.
    parameter int Engines = 7,
    parameter int Async   = 0
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic [1:0] port_i,    // AXI4-Lite, APB or Wishbone.
    input  logic       secure_i,
    input  logic       panic_i,
    output logic       irq_o,
    output logic       debug_o
);
  logic axil_awvalid, axil_awready, axil_wvalid, axil_wready, axil_bvalid, axil_bready;
  logic axil_arvalid, axil_arready, axil_rvalid, axil_rready;
  logic [1:0] axil_bresp, axil_rresp;
  logic [2:0] axil_awprot, axil_arprot, apb_pprot;
  logic [3:0] axil_wstrb, apb_pstrb, wb_sel;
  logic [15:0] axil_awaddr, axil_araddr, apb_paddr, wb_adr;
  logic [31:0] axil_wdata, axil_rdata, apb_pwdata, apb_prdata, wb_datwr, wb_datrd;
  logic apb_psel, apb_penable, apb_pwrite, apb_pready, apb_pslverr;
  logic wb_cyc, wb_stb, wb_we, wb_ack, wb_err, wb_privileged;

  lite_req_t lite_req[3];
  lite_rsp_t lite_rsp, lite_rsps[3];
  read_req_t read_req, port_read_req[EngineCount];
  read_rsp_t read_rsp, port_read_rsp[EngineCount];
  write_req_t write_req, port_write_req[EngineCount];
  write_rsp_t write_rsp, port_write_rsp[EngineCount];

  for (genvar i = 0; i < 3; i++) begin : g_port
    assign lite_rsps[i] = port_i == i ? lite_rsp : '0;
  end

  assign lite_req[0] = {
    {axil_awvalid, axil_awaddr, axil_awprot, secure_i},
    {axil_wvalid, axil_wstrb, axil_wdata, axil_bready},
    {axil_arvalid, axil_araddr, axil_arprot, secure_i, axil_rready}
  };
  assign {axil_awready, axil_wready, axil_bvalid, axil_bresp} = lite_rsps[0][40:36];
  assign {axil_arready, axil_rvalid, axil_rresp, axil_rdata} = lite_rsps[0][35:0];

  kt_apb_to_axil apb (
      .clk_i,
      .rst_ni,
      .apb_req_i({apb_psel, apb_penable, apb_pwrite, apb_pprot, apb_pstrb, apb_paddr, apb_pwdata}),
      .secure_i,
      .apb_rsp_o({apb_pready, apb_pslverr, apb_prdata}),
      .lite_req_o(lite_req[1]),
      .lite_rsp_i(lite_rsps[1])
  );

  kt_wishbone_to_axil wishbone (
      .clk_i,
      .rst_ni,
      .wb_cyc_i(wb_cyc),
      .wb_stb_i(wb_stb),
      .wb_we_i(wb_we),
      .wb_adr_i(wb_adr),
      .wb_sel_i(wb_sel),
      .wb_dat_i(wb_datwr),
      .wb_tga_i({secure_i, wb_privileged}),
      .wb_ack_o(wb_ack),
      .wb_err_o(wb_err),
      .wb_dat_o(wb_datrd),
      .lite_req_o(lite_req[2]),
      .lite_rsp_i(lite_rsps[2])
  );

  kt_axi_wires dma (
      .read_req_i(read_req),
      .read_rsp_i('0),
      .write_req_i(write_req),
      .write_rsp_i('0),
      .read_req_o(),
      .read_rsp_o(read_rsp),
      .write_req_o(),
      .write_rsp_o(write_rsp)
  );

  kt_axi_wires #(
      .ModelManages(1'b1)
  ) data (
      .read_req_i('0),
      .read_rsp_i(port_read_rsp[EngineAes]),
      .write_req_i('0),
      .write_rsp_i(port_write_rsp[EngineAes]),
      .read_req_o(port_read_req[EngineAes]),
      .read_rsp_o(),
      .write_req_o(port_write_req[EngineAes]),
      .write_rsp_o()
  );

  for (genvar i = 1; i < EngineCount; i++) begin : g_no_data
    assign {port_read_req[i], port_write_req[i]} = '0;
  end

  kt_tile #(
      .Fast(1'(Size)),
      .Engines(8'(Engines)),
      .Async(1'(Async)),
      .DataPorts(1'b1)
  ) tile (
      .clk_i,
      .rst_ni,
      .lite_req_i(lite_req[port_i]),
      .direct_req_i('0),
      .direct_rsp_o(),
      .direct_view_o(),
      .rng_open_o(),
      .closed_o(),
      .tests_closed_i(1'b0),
      .lite_rsp_o(lite_rsp),
      .irq_o,
      .panic_i,
      .debug_o,
      .read_req_o(read_req),
      .read_rsp_i(read_rsp),
      .write_req_o(write_req),
      .write_rsp_i(write_rsp),
      .port_read_req_i(port_read_req),
      .port_read_rsp_o(port_read_rsp),
      .port_write_req_i(port_write_req),
      .port_write_rsp_o(port_write_rsp)
  );
endmodule
