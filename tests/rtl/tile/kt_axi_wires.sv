// An AXI4 bus under the names that cocotbext-axi looks for. cocotb drives the side that the design
// does not.
module kt_axi_wires
  import kt_axi_pkg::*;
#(
    parameter bit ModelManages = 1'b0
) (
    input  read_req_t  read_req_i,
    input  read_rsp_t  read_rsp_i,
    input  write_req_t write_req_i,
    input  write_rsp_t write_rsp_i,
    output read_req_t  read_req_o,
    output read_rsp_t  read_rsp_o,
    output write_req_t write_req_o,
    output write_rsp_t write_rsp_o
);
  logic awvalid, awready, awuser, wvalid, wready, wlast, bvalid, bready;
  logic arvalid, arready, aruser, rvalid, rready, rlast;
  logic [1:0] awburst, arburst, bresp, rresp;
  logic [2:0] awsize, arsize, awprot, arprot;
  logic [7:0] awid, arid, bid, rid, awlen, arlen;
  logic [15:0] wstrb;
  logic [31:0] awaddr, araddr;
  logic [127:0] wdata, rdata;

  `define READ_REQ {arvalid, arid, araddr, arlen, arsize, arburst, arprot, aruser, rready}
  `define READ_RSP {arready, rvalid, rid, rresp, rlast, rdata}
  `define ADDRESS {awvalid, awid, awaddr, awlen, awsize, awburst, awprot, awuser}
  `define WRITE_REQ {`ADDRESS, bready, wvalid, wlast, wstrb, wdata}
  `define WRITE_RSP {awready, wready, bvalid, bid, bresp}

  assign {read_req_o, read_rsp_o} = {`READ_REQ, `READ_RSP};
  assign {write_req_o, write_rsp_o} = {`WRITE_REQ, `WRITE_RSP};

  if (ModelManages) begin : g_responses
    assign {`READ_RSP, `WRITE_RSP} = {read_rsp_i, write_rsp_i};
  end else begin : g_requests
    assign {`READ_REQ, `WRITE_REQ} = {read_req_i, write_req_i};
  end
endmodule
