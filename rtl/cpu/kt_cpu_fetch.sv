// Turns words of memory into instructions of 16 or 32 bits, one per cycle.
//
// An instruction is offered in the cycle in which its last half arrives, and a jump's target is
// requested in the cycle in which the jump is taken, so a predicted jump costs nothing.
module kt_cpu_fetch
  import kt_cpu_pkg::*;
#(
    parameter logic [31:0] BootAddress = 32'h0
) (
    input logic clk_i,
    input logic rst_ni,

    output kt_mem_pkg::mem_req_t req_o,
    input  kt_mem_pkg::mem_rsp_t rsp_i,

    input  logic                     privileged_i,
    output kt_cpu_pmp_pkg::granule_t granule_o,     // Of the request that rsp_i answers.
    input  logic                     denied_i,      // The PMP's verdict on granule_o.

    output logic          valid_o,
    input  logic          ready_i,
    output word_t         pc_o,
    output word_t         bits_o,   // The upper half of a compressed instruction is arbitrary.
    output fetch_status_t status_o,

    input logic  predict_i,         // After the offered instruction, go on at pc_o + offset.
    input word_t predict_offset_i,
    input logic  redirect_i,        // Drops everything; wins over predict_i.
    input word_t redirect_pc_i
);
  typedef struct packed {
    logic fault;
    logic [15:0] bits;
  } half_t;

  word_t pc_q, pc_d;
  half_t [2:0] queue_q, window;  // The halves from pc_q on: those kept, and those with this answer.
  logic [1:0] queued_q, queued_d, available;
  logic running_q;  // Keeps the port quiet during reset.
  logic waiting_q;  // A request has no answer yet.
  logic stale_q;  // That request is from before a jump.

  // A denied word turns to zeros, so that its content shows in no address and in no delay.
  kt_mem_pkg::mem_rsp_t checked, rsp;
  assign checked = '{
          valid: rsp_i.valid,
          error: denied_i || rsp_i.error,
          data: denied_i ? '0 : rsp_i.data
      };

  // An FPGA has no time to decode a word in the cycle in which its RAM gives it.
  if (kt_tech_pkg::IsFpga) begin : g_later
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) rsp <= '0;
      else rsp <= checked;
    end
  end else begin : g_at_once
    assign rsp = checked;
  end

  // A word is requested only when at most one half is left, so three halves always suffice.
  always_comb begin
    half_t lower, upper;
    lower = '{fault: rsp.error, bits: rsp.data[15:0]};
    upper = '{fault: rsp.error, bits: rsp.data[31:16]};

    case (queued_q)
      2'd0: window = {upper, upper, pc_q[1] ? upper : lower};
      2'd1: window = {upper, lower, queue_q[0]};
      default: window = queue_q;
    endcase

    available = queued_q;
    if (rsp.valid && !stale_q) available = queued_q == 2'd0 && pc_q[1] ? 2'd1 : queued_q + 2'd2;
  end

  logic compressed;
  assign compressed = window[0].bits[1:0] != 2'b11;
  assign valid_o = available[1] || available[0] && compressed;
  assign pc_o = pc_q;
  assign bits_o = {window[1].bits, window[0].bits};
  assign status_o = '{
          compressed: compressed,
          fault: {window[1].fault && !compressed, window[0].fault}
      };

  logic taken, jump, port_free;
  word_t target;
  assign taken = valid_o && ready_i;
  assign jump = redirect_i || taken && predict_i;
  assign target = redirect_i ? redirect_pc_i : pc_q + predict_offset_i;
  assign port_free = !waiting_q || rsp.valid;

  always_comb begin
    pc_d = pc_q;
    queued_d = available;
    if (jump) begin
      pc_d = target;
      queued_d = 2'd0;
    end else if (taken) begin
      pc_d = compressed ? pc_q + 32'd2 : pc_q + 32'd4;
      queued_d = compressed ? available - 2'd1 : available - 2'd2;
    end
  end

  assign req_o = '{
          valid: running_q && port_free && queued_d < 2'd2,
          privileged: privileged_i,
          address: jump ? target : pc_q + 32'({available, 1'b0}),
          default: '0
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      pc_q <= BootAddress;
      queued_q <= 2'd0;
      running_q <= 1'b0;
      waiting_q <= 1'b0;
      stale_q <= 1'b0;
    end else begin
      pc_q <= pc_d;
      queued_q <= queued_d;
      running_q <= 1'b1;
      waiting_q <= req_o.valid || !port_free;
      stale_q <= !port_free && (stale_q || jump);
    end
  end

  always_ff @(posedge clk_i) begin
    if (req_o.valid) granule_o <= req_o.address[31:5];
    queue_q <= window;
    if (taken) queue_q[1:0] <= {window[2], compressed ? window[1] : window[2]};
  end
endmodule
