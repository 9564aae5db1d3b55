// An AXI4-Lite subordinate in front of the register bus. It takes a write per cycle, and address
// and data may come in either order. No output depends on an input within a cycle.
module kt_axil_port
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_reg_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  lite_req_t lite_req_i,
    output lite_rsp_t lite_rsp_o,
    output logic      needs_clock_o,

    output reg_req_t req_o,  // Two reads are at least two cycles apart.
    input  reg_rsp_t rsp_i
);
  typedef struct packed {
    owner_e owner;
    logic [15:0] address;
  } access_t;

  access_t write_q, read_q;
  logic [31:0] write_data_q, read_data_q;
  logic aw_full_q, w_full_q, ar_full_q, r_valid_q, whole_word_q, read_failed_q;
  logic reading, writing, b_room, b_valid, write_failed;

  assign reading = ar_full_q && !r_valid_q;
  assign writing = aw_full_q && w_full_q && b_room && !reading;

  assign req_o = '{
          valid: reading || writing,
          write: !reading,
          owner: reading ? read_q.owner : write_q.owner,
          address: reading ? read_q.address : whole_word_q ? write_q.address : Nowhere,
          data: write_data_q
      };

  assign lite_rsp_o = '{
          aw_ready: !aw_full_q || writing,
          w_ready: !w_full_q || writing,
          b_valid: b_valid,
          b_resp: write_failed ? SubordinateError : Okay,
          ar_ready: !ar_full_q,
          r_valid: r_valid_q,
          r_resp: read_failed_q ? SubordinateError : Okay,
          r_data: read_data_q
      };

  assign needs_clock_o = lite_req_i.aw_valid || lite_req_i.w_valid || lite_req_i.ar_valid ||
      aw_full_q || w_full_q || ar_full_q || b_valid || r_valid_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {aw_full_q, w_full_q, ar_full_q, r_valid_q} <= '0;
    end else begin
      if (lite_rsp_o.aw_ready) aw_full_q <= lite_req_i.aw_valid;
      if (lite_rsp_o.w_ready) w_full_q <= lite_req_i.w_valid;
      ar_full_q <= ar_full_q ? !reading : lite_req_i.ar_valid;
      r_valid_q <= reading || r_valid_q && !lite_req_i.r_ready;
    end
  end

  // Each word is overwritten once it has passed, because it may be part of a key.
  always_ff @(posedge clk_i) begin
    if (lite_rsp_o.aw_ready) begin
      write_q <= '{owner_of(lite_req_i.aw_prot, lite_req_i.aw_secure), lite_req_i.aw_address};
    end
    if (lite_rsp_o.ar_ready) begin
      read_q <= '{owner_of(lite_req_i.ar_prot, lite_req_i.ar_secure), lite_req_i.ar_address};
    end
    if (lite_rsp_o.w_ready) begin
      write_data_q <= lite_req_i.w_valid ? lite_req_i.w_data : '0;
      whole_word_q <= lite_req_i.w_strobe == '1;
    end
    if (!r_valid_q || lite_req_i.r_ready) begin
      read_data_q <= reading ? rsp_i.data : '0;
      read_failed_q <= rsp_i.error != ErrorNone;
    end
  end

  kt_stream_stage write_responses (
      .clk_i,
      .rst_ni,
      .clear_i(1'b0),
      .in_valid_i(writing),
      .in_ready_o(b_room),
      .in_i(rsp_i.error != ErrorNone),
      .out_valid_o(b_valid),
      .out_ready_i(lite_req_i.b_ready),
      .out_o(write_failed)
  );
endmodule
