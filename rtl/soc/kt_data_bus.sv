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
  target_e target;
  logic to_bank, mapped;

  assign to_bank = req_i.address[31:28] == DataBase[31:28];

  always_comb begin
    bank_req_o = req_i;
    bank_req_o.valid &= to_bank;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) held_q <= '0;
    else if (req_i.valid && !to_bank) held_q <= req_i;
    else if (rsp_o.valid) held_q <= '0;
  end

  always_comb begin
    {mapped, target} = {1'b1, TargetCode};
    if (held_q.address >= HostBase) target = TargetHost;
    else if (held_q.address[31:16] == TileBase[31:16]) target = TargetTile;
    else if (held_q.address[31:16] == PeripheralBase[31:16]) target = TargetPeripherals;
    else if (held_q.address[31:27] == CsramBase[31:27]) target = TargetCsram;
    else if (held_q.address[31:27] == ServiceBase[31:27]) target = TargetService;
    else if (held_q.address >= FlashBase) target = TargetIo;
    else mapped = held_q.address[31:28] == CodeBase[31:28];
  end

  for (genvar i = 0; i < Targets; i++) begin : g_target
    always_comb begin
      held_req_o[i] = held_q;
      held_req_o[i].valid &= mapped && target == target_e'(i);
    end
  end

  always_comb begin
    if (!held_q.valid) rsp_o = bank_rsp_i;
    else if (mapped) rsp_o = held_rsp_i[target];
    else rsp_o = '{valid: 1'b1, error: 1'b1, data: '0};
  end
endmodule
