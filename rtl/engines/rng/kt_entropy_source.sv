// Samples the noise, tests every sample, and collects those that follow the start-up test.
module kt_entropy_source
  import kt_engine_pkg::*;
  import kt_rng_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic run_i,     // Low: the rings stop and every sample is overwritten.
    input logic restart_i,

    input  logic      configure_i,     // Has no effect with bad settings.
    input  settings_t settings_i,
    output logic      bad_settings_o,
    output settings_t settings_o,

    output logic      started_up_o,
    output failures_t failures_o,
    output logic      simulated_o,

    output logic   valid_o,   // Never after a failure.
    input  logic   ready_i,
    output block_t samples_o  // The first in bit 0. Samples are dropped while it waits.
);
  logic [$clog2(LongestPeriod)-1:0] cycles_q;
  logic [7:0] count_q, kept;
  logic noise, sampling, collects;

  function automatic logic is_cutoff(logic [15:0] cutoff);
    return cutoff inside {[2 : 16'(Window)]};
  endfunction

  assign bad_settings_o = !is_cutoff(
      settings_i.repetition_cutoff
  ) || !is_cutoff(
      settings_i.proportion_cutoff
  ) || !(settings_i.period inside {[1 : 16'(LongestPeriod)]});

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) settings_o <= DefaultSettings;
    else if (configure_i && !bad_settings_o) settings_o <= settings_i;
  end

  kt_noise_source u_noise (
      .clk_i,
      .enable_i(run_i),
      .bit_o(noise),
      .simulated_o
  );

  kt_health_tests u_health (
      .clk_i,
      .rst_ni,
      .run_i,
      .restart_i,
      .repetition_cutoff_i(settings_o.repetition_cutoff),
      .proportion_cutoff_i(settings_o.proportion_cutoff),
      .valid_i(sampling),
      .sample_i(noise),
      .started_up_o,
      .failures_o
  );

  assign sampling = run_i && 16'(cycles_q) + 1'b1 == settings_o.period;
  assign valid_o = count_q == 128 && failures_o == 0;
  assign kept = valid_o && ready_i ? '0 : count_q;
  assign collects = sampling && started_up_o && kept != 128;

  always_ff @(posedge clk_i) begin
    cycles_q <= !run_i || sampling ? '0 : cycles_q + 1'b1;
    count_q <= run_i ? kept + 8'(collects) : '0;
  end

  kt_wiped_register #(
      .Bits($bits(block_t))
  ) u_samples (
      .clk_i,
      .clear_i(!run_i),
      .load_i(collects),
      .d_i({noise, samples_o[127:1]}),
      .q_o(samples_o)
  );
endmodule
