// Changes between two running clocks without a glitch: one is off before the other comes on.
module kt_clock_mux (
    input  logic [1:0] clks_i,
    input  logic       rst_ni,
    input  logic       select_i,         // From a register on clks_i[0].
    output logic       second_needed_o,  // clks_i[1] must run.
    output logic       clk_o
);
  // Clock 0's side decides, and keeps to a decision until the other side has followed it.
  logic first_q, second_q, second_on, second_seen;
  logic [1:0] gated;

  always_ff @(posedge clks_i[0] or negedge rst_ni) begin
    if (!rst_ni) begin
      {first_q, second_q} <= 2'b10;
    end else if (first_q) begin
      first_q <= !select_i;
    end else if (second_q == second_seen) begin
      {first_q, second_q} <= {!select_i && !second_q, select_i};
    end
  end

  kt_synchronizer to_second (
      .clk_i(clks_i[1]),
      .rst_ni,
      .in_i(second_q),
      .out_o(second_on)
  );

  // The gate acts an edge after its enable, so the answer comes an edge later still.
  logic second_gated_q;

  always_ff @(posedge clks_i[1] or negedge rst_ni) begin
    if (!rst_ni) second_gated_q <= 1'b0;
    else second_gated_q <= second_on;
  end

  kt_synchronizer to_first (
      .clk_i(clks_i[0]),
      .rst_ni,
      .in_i(second_gated_q),
      .out_o(second_seen)
  );

  for (genvar i = 0; i < 2; i++) begin : g_gate
    kt_clock_gate gate (
        .clk_i(clks_i[i]),
        .enable_i(i == 0 ? first_q : second_on),
        .clk_o(gated[i])
    );
  end

  assign second_needed_o = !first_q;
  assign clk_o = gated != 0;
endmodule
