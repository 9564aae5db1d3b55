// Keeps the first refusal until it is read, and whether more followed.
module kt_error_log
  import kt_settings_pkg::*;
#(
    parameter int unsigned Sources = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input  refusal_t refusals_i[Sources],  // The lowest index goes first.
    input  logic     read_i,
    output refusal_t first_o,
    output logic     more_o
);
  refusal_t first_d;
  logic more_d;

  always_comb begin
    {first_d, more_d} = read_i ? '0 : {first_o, more_o};
    for (int i = 0; i < Sources; i++) begin
      if (refusals_i[i].error != kt_codes_pkg::ErrorNone) begin
        if (first_d.error == kt_codes_pkg::ErrorNone) first_d = refusals_i[i];
        else more_d = 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {first_o, more_o} <= '0;
    else {first_o, more_o} <= {first_d, more_d};
  end
endmodule
