// Routes the core's loads and stores. The data bank gets a request at once. Every other target
// gets it from a register, which holds it until the cycle of the target's response.
module kt_data_bus
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mem_req_t req_i,
    output mem_rsp_t rsp_o,

    output mem_req_t bank_req_o,
    input  mem_rsp_t bank_rsp_i,
    output mem_req_t held_req_o[Targets],  // By target_e.
    input  mem_rsp_t held_rsp_i[Targets]
);
  mem_req_t held_q;
  logic [Targets-1:0] target, target_q;  // One bit at most. None for an address that is not mapped.
  logic to_bank;

  assign to_bank = req_i.address[31:28] == DataBase[31:28];

  always_comb begin
    bank_req_o = req_i;
    bank_req_o.valid &= to_bank;
  end

  // Decoded ahead of the register, since the response decides whether the core's next request goes.
  always_comb begin
    target = '0;
    if (req_i.address >= HostBase) target[TargetHost] = 1'b1;
    else if (req_i.address[31:16] == TileBase[31:16]) target[TargetTile] = 1'b1;
    else if (req_i.address[31:16] == PeripheralBase[31:16]) target[TargetPeripherals] = 1'b1;
    else if (req_i.address[31:27] == CsramBase[31:27]) target[TargetCsram] = 1'b1;
    else if (req_i.address[31:27] == ServiceBase[31:27]) target[TargetService] = 1'b1;
    else if (req_i.address >= FlashBase) target[TargetIo] = 1'b1;
    else target[TargetCode] = req_i.address[31:28] == CodeBase[31:28];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {held_q, target_q} <= '0;
    else if (req_i.valid && !to_bank) {held_q, target_q} <= {req_i, target};
    else if (rsp_o.valid) {held_q, target_q} <= '0;
  end

  for (genvar i = 0; i < Targets; i++) begin : g_target
    always_comb begin
      held_req_o[i] = held_q;
      held_req_o[i].valid = target_q[i];
    end
  end

  always_comb begin
    rsp_o = '0;
    if (!held_q.valid) rsp_o = bank_rsp_i;
    else if (target_q == 0) rsp_o = '{valid: 1'b1, error: 1'b1, data: '0};
    for (int i = 0; i < Targets; i++) rsp_o |= target_q[i] ? held_rsp_i[i] : '0;
  end
endmodule
