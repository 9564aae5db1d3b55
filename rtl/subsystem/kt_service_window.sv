// Passes an access on to the buses of the selected domains, as long as none of them has started. A
// write goes to all at once, and a read to the lowest.
module kt_service_window
  import kt_mem_pkg::*;
  import kt_subsystem_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mem_req_t held_req_i,
    output mem_rsp_t held_rsp_o,
    input  domains_t selected_i,
    input  domains_t open_i,

    output mem_req_t req_o[MaxDomains],
    input  mem_rsp_t rsp_i[MaxDomains]
);
  mem_req_t req_q;
  domains_t targets, asked_q, waiting_q, answered;
  logic begun_q, allowed, failed;
  logic [31:0] data;

  assign targets = held_req_i.write ? selected_i : selected_i & -selected_i;
  assign allowed = targets != 0 && (targets & ~open_i) == 0;

  always_comb begin
    {answered, failed, data} = '0;
    for (int i = 0; i < MaxDomains; i++) begin
      answered[i] = waiting_q[i] && rsp_i[i].valid;
      if (answered[i]) {failed, data} = {failed || rsp_i[i].error, rsp_i[i].data};
    end
  end

  for (genvar i = 0; i < MaxDomains; i++) begin : g_domain
    assign req_o[i] = asked_q[i] ? req_q : '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {begun_q, asked_q, waiting_q, req_q, held_rsp_o} <= '0;
    end else if (held_rsp_o.valid) begin
      {begun_q, req_q, held_rsp_o} <= '0;
    end else if (begun_q) begin
      {asked_q, waiting_q} <= {domains_t'(0), waiting_q & ~answered};
      held_rsp_o <= '{
          valid: waiting_q == answered,
          error: held_rsp_o.error || failed,
          data: data
      };
    end else if (held_req_i.valid) begin
      {begun_q, asked_q, waiting_q} <= allowed ? {1'b1, targets, targets} : '0;
      held_rsp_o <= '{valid: !allowed, error: !allowed, data: '0};
      req_q <= held_req_i;
      req_q.address <= {held_req_i.address[23:20], 8'b0, held_req_i.address[19:0]};
    end
  end
endmodule
