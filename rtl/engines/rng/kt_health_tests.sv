// The repetition count test and the adaptive proportion test (SP 800-90B, 4.4). The second
// counts both values, not only the first in its window, so no bias passes by luck.
module kt_health_tests
  import kt_rng_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic run_i,     // Low: the counts go back to zero.
    input logic restart_i, // Nothing else takes a failure back.

    input logic [15:0] repetition_cutoff_i,
    input logic [15:0] proportion_cutoff_i,
    input logic        valid_i,
    input logic        sample_i,

    output logic      started_up_o,  // A whole window has been tested since run_i rose.
    output failures_t failures_o     // On the edge that takes the sample at fault.
);
  localparam int unsigned CountBits = $clog2(Window) + 1;

  logic [CountBits-2:0] position_q;
  logic [CountBits-1:0] repeats_q, repeats, zeros_q, zeros, ones_q, ones;
  logic previous_q;
  failures_t found;

  assign repeats = (sample_i == previous_q ? repeats_q : '0) + 1'b1;
  assign zeros = sample_i ? zeros_q : zeros_q + 1'b1;
  assign ones = sample_i ? ones_q + 1'b1 : ones_q;
  assign found = '{
          repetition: valid_i && 16'(repeats) >= repetition_cutoff_i,
          proportion: valid_i && 16'(sample_i ? ones : zeros) >= proportion_cutoff_i
      };

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      {position_q, repeats_q, zeros_q, ones_q, previous_q, started_up_o} <= '0;
    end else if (valid_i) begin
      {repeats_q, previous_q} <= {repeats, sample_i};
      {zeros_q, ones_q} <= position_q == '1 ? '0 : {zeros, ones};
      position_q <= position_q + 1'b1;
      if (position_q == '1) started_up_o <= 1'b1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) failures_o <= '0;
    else failures_o <= found | (restart_i ? '0 : failures_o);
  end
endmodule
