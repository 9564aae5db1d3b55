// Delays the answers on one memory port, drives noise between them, and checks the protocol.
module kt_cpu_bench_port (
    input logic        clk_i,
    input logic        rst_ni,
    input logic [31:0] seed_i,  // Zero: every answer takes one cycle.

    input  logic                        request_i,
    input  logic                        error_i,    // The answer, with request_i.
    input  logic                 [31:0] data_i,
    output kt_mem_pkg::mem_rsp_t        rsp_o
);
  logic [31:0] state_q, noise, data_q;
  logic waiting_q, error_q;

  assign noise = state_q * seed_i;

  always_comb begin
    rsp_o = '{valid: 1'b0, error: noise[20], data: noise};
    if (waiting_q && noise[31:29] < 3'd5) rsp_o = '{valid: 1'b1, error: error_q, data: data_q};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, waiting_q, error_q, data_q} <= '0;
    end else begin
      state_q <= state_q * 32'd1664525 + 32'd1013904223;
      if (request_i && waiting_q && !rsp_o.valid) $fatal(1, "%m: a request before the answer");
      if (request_i || rsp_o.valid) waiting_q <= request_i;
      if (request_i) {error_q, data_q} <= {error_i, data_i};
    end
  end
endmodule
