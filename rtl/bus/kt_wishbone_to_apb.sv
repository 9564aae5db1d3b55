// Puts an APB4 subordinate on Wishbone B4, with classic cycles. A cycle that its master drops still
// takes effect, but is not acknowledged.
module kt_wishbone_to_apb (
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

    output kt_apb_pkg::apb_req_t apb_req_o,
    output logic                 secure_o,   // PAUSER.
    input  kt_apb_pkg::apb_rsp_t apb_rsp_i
);
  kt_apb_pkg::apb_req_t req_q;
  logic secure_q, asking, dropped_q, done, answered;

  assign {apb_req_o, secure_o} = {req_q, secure_q};
  assign done = req_q.enable && apb_rsp_i.ready;
  assign asking = wb_cyc_i && wb_stb_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {req_q, secure_q, dropped_q} <= '0;
    end else if (done) begin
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

  assign answered = done && asking && !dropped_q;
  assign wb_ack_o = answered && !apb_rsp_i.error;
  assign wb_err_o = answered && apb_rsp_i.error;
  assign wb_dat_o = answered ? apb_rsp_i.data : '0;
endmodule
