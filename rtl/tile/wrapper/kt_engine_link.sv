// The engine's clock, and the registers on it that stand between the engine and everything else.
module kt_engine_link
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
#(
    parameter bit FullRate = 1'b1  // Otherwise a stream rests for a cycle after each beat.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic tick_i,  // The engine gets this edge.

    input  command_t  command_i,
    input  link_req_t req_i,
    output link_rsp_t rsp_o,

    output logic         engine_clk_o,
    output to_engine_t   engine_o,
    output command_t     engine_command_o,
    output beat_t        engine_in_o,
    input  from_engine_t engine_i,
    input  block_t       engine_out_i
);
  logic run_q, wipe_q, start_q, abort_q, done_q, idle, in_valid, in_ready, out_valid, out_ready;
  logic taken_q;  // The output's beat went between two of the engine's edges.
  logic awake_clk;
  error_e error_q;
  block_t out;

  assign idle = !run_q && wipe_q == req_i.wipe && !abort_q && !engine_i.busy;
  assign engine_o = '{start_q, abort_q, in_valid, out_ready};
  assign rsp_o = '{
          idle: idle,
          finished: done_q && !out_valid,
          error: error_q,
          in_ready: in_ready && tick_i,
          out_valid: out_valid && !taken_q,
          out: out
      };

  kt_clock_gate wake (
      .clk_i,
      .enable_i(req_i.run || !idle),
      .clk_o(awake_clk)
  );

  kt_clock_gate pace (
      .clk_i,
      .enable_i(tick_i && (req_i.run || !idle)),
      .clk_o(engine_clk_o)
  );

  always_ff @(posedge engine_clk_o or negedge rst_ni) begin
    if (!rst_ni) begin
      {run_q, wipe_q, start_q, done_q} <= '0;
      abort_q <= 1'b1;  // Keeps the clock on through reset, so the engine wipes itself.
      error_q <= ErrorNone;
    end else begin
      {run_q, wipe_q} <= {req_i.run, req_i.wipe};
      start_q <= req_i.run && !run_q;
      abort_q <= !req_i.run && (run_q && !done_q || req_i.wipe && (run_q || !wipe_q));
      done_q <= req_i.run && (done_q || engine_i.done);
      if (engine_i.done) error_q <= engine_i.error;
    end
  end

  always_ff @(posedge engine_clk_o) if (req_i.run && !run_q) engine_command_o <= command_i;

  always_ff @(posedge awake_clk or negedge rst_ni) begin
    if (!rst_ni) taken_q <= 1'b0;
    else taken_q <= !tick_i && (taken_q || out_valid && req_i.out_ready);
  end

  kt_stream_stage #(
      .Bits($bits(beat_t)),
      .FullRate(FullRate)
  ) inputs (
      .clk_i(engine_clk_o),
      .rst_ni,
      .clear_i(!req_i.run),
      .in_valid_i(req_i.in_valid),
      .in_ready_o(in_ready),
      .in_i(req_i.in),
      .out_valid_o(in_valid),
      .out_ready_i(engine_i.in_ready),
      .out_o(engine_in_o)
  );

  kt_stream_stage #(
      .Bits($bits(block_t)),
      .FullRate(FullRate)
  ) outputs (
      .clk_i(engine_clk_o),
      .rst_ni,
      .clear_i(!req_i.run),
      .in_valid_i(engine_i.out_valid),
      .in_ready_o(out_ready),
      .in_i(engine_out_i),
      .out_valid_o(out_valid),
      .out_ready_i(req_i.out_ready || taken_q),
      .out_o(out)
  );
endmodule
