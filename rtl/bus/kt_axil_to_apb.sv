// Puts an APB4 subordinate, such as a mailbox, on AXI4-Lite. It makes one access at a time, and
// reads and writes take turns.
module kt_axil_to_apb
  import kt_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  lite_req_t lite_req_i,
    output lite_rsp_t lite_rsp_o,

    output kt_apb_pkg::apb_req_t apb_req_o,
    input  kt_apb_pkg::apb_rsp_t apb_rsp_i
);
  typedef enum logic [1:0] {
    Idle,
    Setup,
    Access,
    Respond
  } state_e;

  state_e state_q;
  resp_e resp_q;
  logic [31:0] data_q;
  logic [15:0] address;
  logic write_q, can_write, done, taken;

  assign can_write = lite_req_i.aw_valid && lite_req_i.w_valid;
  assign done = state_q == Access && apb_rsp_i.ready;
  assign address = write_q ? lite_req_i.aw_address : lite_req_i.ar_address;
  assign taken = write_q ? lite_req_i.b_ready : lite_req_i.r_ready;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      write_q <= 1'b0;
    end else begin
      unique case (state_q)
        Idle: begin
          if (can_write || lite_req_i.ar_valid) begin
            state_q <= Setup;
            write_q <= can_write && !(lite_req_i.ar_valid && write_q);
          end
        end
        Setup: state_q <= Access;
        Access: if (done) state_q <= Respond;
        Respond: if (taken) state_q <= Idle;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (done) begin
      resp_q <= apb_rsp_i.error ? SubordinateError : Okay;
      data_q <= apb_rsp_i.data;
    end
  end

  // The request is taken only in the access's last cycle, so its manager holds it for APB.
  assign apb_req_o = '{
          select: state_q inside {Setup, Access},
          enable: state_q == Access,
          write: write_q,
          prot: write_q ? lite_req_i.aw_prot : lite_req_i.ar_prot,
          strobe: write_q ? lite_req_i.w_strobe : '0,
          address: address & ~16'd3,  // APB leaves an unaligned one undefined.
          data: lite_req_i.w_data
      };

  assign lite_rsp_o = '{
          aw_ready: done && write_q,
          w_ready: done && write_q,
          b_valid: state_q == Respond && write_q,
          b_resp: resp_q,
          ar_ready: done && !write_q,
          r_valid: state_q == Respond && !write_q,
          r_resp: resp_q,
          r_data: data_q
      };
endmodule
