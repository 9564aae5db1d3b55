// PicoRV32 with XCrypto, as XCrypto's authors measured it: with the fast multiplier, and with a port
// to memory for each. There is no generator of random numbers.
module picorv32_xcrypto #(
    parameter [31:0] PROGADDR_RESET = 0
) (
    input  clk,
    input  resetn,
    output trap,

    output        mem_valid,
    input         mem_ready,
    output [31:0] mem_addr,
    output [31:0] mem_wdata,
    output [ 3:0] mem_wstrb,
    input  [31:0] mem_rdata,

    // The answer comes in the same cycle.
    output reg        xc_valid,
    output reg [31:0] xc_addr,
    output reg [31:0] xc_wdata,
    output reg [ 3:0] xc_wstrb,
    input      [31:0] xc_rdata,
    input             xc_error
);
  wire pcpi_valid, pcpi_wr, pcpi_wait, pcpi_ready;
  wire [31:0] pcpi_insn, pcpi_rs1, pcpi_rs2, pcpi_rd;
  kt_mem_pkg::mem_req_t req;

  picorv32 #(
      .COMPRESSED_ISA(1),
      .ENABLE_PCPI(1),
      .ENABLE_FAST_MUL(1),
      .ENABLE_DIV(1),
      .PROGADDR_RESET(PROGADDR_RESET)
  ) core (
      .clk, .resetn, .trap,
      .mem_valid, .mem_ready, .mem_addr, .mem_wdata, .mem_wstrb, .mem_rdata,
      .pcpi_valid, .pcpi_insn, .pcpi_rs1, .pcpi_rs2, .pcpi_wr, .pcpi_rd, .pcpi_wait, .pcpi_ready,
      .irq(32'b0)
  );

  kt_xcrypto_pcpi xcrypto (
      .clk_i(clk),
      .rst_ni(resetn),
      .pcpi_valid_i(pcpi_valid),
      .pcpi_insn_i(pcpi_insn),
      .pcpi_rs1_i(pcpi_rs1),
      .pcpi_rs2_i(pcpi_rs2),
      .pcpi_wr_o(pcpi_wr),
      .pcpi_rd_o(pcpi_rd),
      .pcpi_wait_o(pcpi_wait),
      .pcpi_ready_o(pcpi_ready),
      .mem_req_o(req),
      .mem_rsp_i('{valid: xc_valid, error: xc_error, data: xc_rdata}),
      .random_req_o(),
      .random_rsp_i('{done: 1'b1, default: '0})
  );

  always @(posedge clk) begin
    {xc_valid, xc_addr, xc_wdata} <= {req.valid, req.address, req.data};
    xc_wstrb <= req.write ? req.strobe : 4'b0;
  end
endmodule
