// The engine's clock, and the registers on it that stand between the engine and everything else.
module kt_engine_link
  import kt_codes_pkg::*;
  import kt_engine_pkg::*;
  import kt_job_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic run_i,  // May rise while idle_o is high. Falling aborts an unfinished job.
    input command_t command_i,
    output logic idle_o,
    output logic finished_o,  // The engine is done and has no more beats, until run_i falls.
    output error_e error_o,

    input  logic   in_valid_i,
    input  beat_t  in_i,
    output logic   in_ready_o,
    output logic   out_valid_o,
    output block_t out_o,
    input  logic   out_ready_i,

    output logic         engine_clk_o,
    output to_engine_t   engine_o,
    output command_t     engine_command_o,
    output beat_t        engine_in_o,
    input  from_engine_t engine_i,
    input  block_t       engine_out_i
);
  logic run_q, start_q, abort_q, done_q, in_valid, out_ready;

  assign idle_o = !run_q && !abort_q && !engine_i.busy;
  assign finished_o = done_q && !out_valid_o;
  assign engine_o = '{start_q, abort_q, in_valid, out_ready};

  kt_clock_gate gate (
      .clk_i,
      .enable_i(run_i || !idle_o),
      .clk_o(engine_clk_o)
  );

  always_ff @(posedge engine_clk_o or negedge rst_ni) begin
    if (!rst_ni) begin
      {run_q, start_q, done_q} <= '0;
      abort_q <= 1'b1;  // Keeps the clock on through reset, so the engine wipes itself.
      error_o <= ErrorNone;
    end else begin
      run_q <= run_i;
      start_q <= run_i && !run_q;
      abort_q <= !run_i && run_q && !done_q;
      done_q <= run_i && (done_q || engine_i.done);
      if (engine_i.done) error_o <= engine_i.error;
    end
  end

  always_ff @(posedge engine_clk_o) if (run_i && !run_q) engine_command_o <= command_i;

  kt_stream_stage #(
      .Bits($bits(beat_t))
  ) inputs (
      .clk_i(engine_clk_o),
      .rst_ni,
      .clear_i(!run_i),
      .in_valid_i,
      .in_ready_o,
      .in_i,
      .out_valid_o(in_valid),
      .out_ready_i(engine_i.in_ready),
      .out_o(engine_in_o)
  );

  kt_stream_stage #(
      .Bits($bits(block_t))
  ) outputs (
      .clk_i(engine_clk_o),
      .rst_ni,
      .clear_i(!run_i),
      .in_valid_i(engine_i.out_valid),
      .in_ready_o(out_ready),
      .in_i(engine_out_i),
      .out_valid_o,
      .out_ready_i,
      .out_o
  );
endmodule
