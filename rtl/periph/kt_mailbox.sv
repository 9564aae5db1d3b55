// A message that the host and the core hand to and fro. Only the side that has it can touch it, so
// a request cannot change while the core reads it. The host, side 0, has it after reset.
module kt_mailbox
  import kt_apb_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  apb_req_t       apb_req_i[2],
    output apb_rsp_t       apb_rsp_o[2],
    output logic     [1:0] irq_o,         // The mailbox has come to this side.

    input  logic fenced_i,  // Side 1 hands it back at once.
    output logic side_o
);
  localparam int unsigned Words = 256;

  logic side_q, storing, in_message[2];
  logic [1:0] ring, seen;
  apb_req_t holder_req;
  logic [31:0] word;
  logic opened_q;  // The holder had the mailbox in the set-up phase too.

  for (genvar i = 0; i < 2; i++) begin : g_side
    kt_mailbox_regs_pkg::kt_mailbox_regs__in_t hw_in;
    kt_mailbox_regs_pkg::kt_mailbox_regs__out_t hw_out;
    kt_reg_pkg::reg_req_t req;
    kt_reg_pkg::reg_rsp_t rsp;
    apb_rsp_t regs_rsp;
    logic mine;

    kt_apb_port port (
        .apb_req_i(apb_req_i[i]),
        .apb_rsp_o(regs_rsp),
        .req_o(req),
        .rsp_i(rsp)
    );

    kt_mailbox_regs regs (
        .clk(clk_i),
        .arst_n(rst_ni),
        .req_i(req),
        .rsp_o(rsp),
        .hwif_in(hw_in),
        .hwif_out(hw_out)
    );

    assign mine = side_q == i && opened_q;
    assign hw_in.status.mine.next = side_q == i;
    assign hw_in.status.fenced.next = fenced_i;
    assign ring[i] = hw_out.doorbell.ring.value || i == 1 && fenced_i;
    assign seen[i] = hw_out.status.mine.swacc;
    assign in_message[i] = apb_req_i[i].address[15:10] == 1;
    assign apb_rsp_o[i] = in_message[i] && mine ?
        '{ready: 1'b1, error: 1'b0, data: word}
        : regs_rsp;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {side_q, opened_q, irq_o} <= '0;
    end else begin
      opened_q <= !ring[side_q];
      if (ring[side_q]) {side_q, irq_o} <= {!side_q, !side_q, side_q};
      else irq_o <= irq_o & ~seen;
    end
  end

  assign side_o = side_q;
  assign holder_req = apb_req_i[side_q];
  assign storing = holder_req.select && holder_req.enable && holder_req.write;

  kt_ram #(
      .Rows(Words)
  ) ram (
      .clk_i,
      .read_i(holder_req.select),
      .read_row_i(holder_req.address[9:2]),
      .read_data_o(word),
      .write_i(storing && in_message[side_q] && opened_q),
      .write_row_i(holder_req.address[9:2]),
      .write_strobe_i(holder_req.strobe),
      .write_data_i(holder_req.data)
  );
endmodule
