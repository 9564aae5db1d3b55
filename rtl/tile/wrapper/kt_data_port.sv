// An AXI4 subordinate through which someone else's DMA feeds an engine and empties it. Addresses
// mean nothing here: each beat is the job's next one. A beat waits while the job may still want
// it, and gets SLVERR otherwise. No output depends on an input within a cycle.
module kt_data_port
  import kt_axi_pkg::*;
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic needs_clock_o,

    input  read_req_t  read_req_i,
    output read_rsp_t  read_rsp_o,
    input  write_req_t write_req_i,
    output write_rsp_t write_rsp_o,

    input  owner_e                    owner_i,   // The job's.
    output kt_settings_pkg::refusal_t refusal_o, // Its address is for the caller to fill in.

    input  logic          wants_input_i,
    input  logic   [15:0] needed_i,       // The bytes of the next beat that count.
    output logic          in_valid_o,
    output block_t        in_o,
    input  logic          in_ready_i,
    output logic          short_beat_o,   // The job's owner left some of them out.

    input  logic   has_output_i,
    input  logic   out_valid_i,
    input  block_t out_i,
    output logic   out_ready_o
);
  // A burst in progress. Once a beat has failed, so do the rest.
  typedef struct packed {
    logic open;
    logic failed;
    owner_e owner;
    id_t id;
  } transfer_t;

  function automatic transfer_t opened(burst_t request);
    return
    '{
        open: 1'b1,
        failed: request.size != 3'd4 || request.address[3:0] != 0,
        owner: kt_reg_pkg::owner_of(request.prot, request.secure),
        id: request.id
    }
    ;
  endfunction

  transfer_t write_q, read_q;
  logic receiving_q, b_valid_q, w_room, w_valid, w_last, w_allowed, w_whole, w_done, w_failed;
  logic [15:0] w_strobe;

  kt_stream_stage #(
      .Bits(1 + 16 + 128)
  ) w_stage (
      .clk_i,
      .rst_ni,
      .clear_i(b_valid_q),
      .in_valid_i(write_req_i.w_valid && receiving_q),
      .in_ready_o(w_room),
      .in_i({write_req_i.w_last, write_req_i.w_strobe, write_req_i.w_data}),
      .out_valid_o(w_valid),
      .out_ready_i(w_done),
      .out_o({w_last, w_strobe, in_o})
  );

  assign w_allowed = wants_input_i && write_q.owner == owner_i && !write_q.failed;
  assign w_whole = (needed_i & ~w_strobe) == 0;
  assign w_done = w_valid && (!w_allowed || in_ready_i);
  assign w_failed = w_done && !(w_allowed && w_whole);
  assign in_valid_o = w_valid && w_allowed && w_whole;
  assign short_beat_o = w_failed && w_allowed;

  assign write_rsp_o = '{
          aw_ready: !write_q.open,
          w_ready: receiving_q && w_room,
          b_valid: b_valid_q,
          b_id: write_q.id,
          b_resp: write_q.failed ? SubordinateError : Okay
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {write_q, receiving_q, b_valid_q} <= '0;
    end else if (!write_q.open) begin
      if (write_req_i.aw_valid) {write_q, receiving_q} <= {opened(write_req_i.aw), 1'b1};
    end else if (b_valid_q) begin
      if (write_req_i.b_ready) {write_q.open, b_valid_q} <= '0;
    end else begin
      if (write_req_i.w_valid && w_room && write_req_i.w_last) receiving_q <= 1'b0;
      if (w_failed) write_q.failed <= 1'b1;
      b_valid_q <= w_done && w_last;
    end
  end

  logic [7:0] more_q;  // Beats of the read burst after the next.
  logic r_room, r_allowed, r_push, r_valid, r_last, r_failed, r_used_q;
  id_t r_id;
  block_t r_data;

  assign r_allowed = has_output_i && read_q.owner == owner_i && !read_q.failed;
  assign r_push = read_q.open && r_room && (!r_allowed || out_valid_i);
  assign out_ready_o = read_q.open && r_room && r_allowed;

  kt_stream_stage #(
      .Bits($bits(id_t) + 2 + 128)
  ) r_stage (
      .clk_i,
      .rst_ni,
      .clear_i(!read_q.open && !r_valid),
      .in_valid_i(r_push),
      .in_ready_o(r_room),
      .in_i({read_q.id, more_q == 0, !r_allowed, r_allowed ? out_i : '0}),
      .out_valid_o(r_valid),
      .out_ready_i(read_req_i.r_ready),
      .out_o({r_id, r_last, r_failed, r_data})
  );

  assign read_rsp_o = '{
          ar_ready: !read_q.open,
          r_valid: r_valid,
          r_id: r_id,
          r_resp: r_failed ? SubordinateError : Okay,
          r_last: r_last,
          r_data: r_data
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {read_q, more_q, r_used_q} <= '0;
    end else begin
      r_used_q <= r_valid;
      if (!read_q.open) begin
        if (read_req_i.ar_valid) {read_q, more_q} <= {opened(read_req_i.ar), read_req_i.ar.len};
      end else if (r_push) begin
        {read_q.open, read_q.failed, more_q} <= {more_q != 0, !r_allowed, more_q - 1'b1};
      end
    end
  end

  // A burst is logged as it ends.
  logic write_refused, read_refused;

  assign write_refused = w_failed && w_last;
  assign read_refused = r_push && !r_allowed && more_q == 0;
  assign refusal_o = '{
          error: write_refused || read_refused ? ErrorPolicy : ErrorNone,
          owner: write_refused ? write_q.owner : read_q.owner,
          write: write_refused,
          address: '0
      };

  assign needs_clock_o = write_req_i.aw_valid || write_q.open || read_req_i.ar_valid ||
      read_q.open || r_valid || r_used_q;
endmodule
