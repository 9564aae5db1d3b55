// div, divu, rem and remu by long division: 34 cycles, whatever the operands.
module kt_cpu_divider
  import kt_cpu_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        run_i,    // High, with steady operands, up to and including done_o.
    input  logic  [1:0] op_i,     // The low bits of funct3: remainder, unsigned.
    input  word_t       a_i,
    input  word_t       b_i,
    output logic        done_o,
    output word_t       result_o  // With done_o.
);
  localparam logic [5:0] LastStep = 6'd33;

  logic [5:0] step_q;
  word_t remainder_q, divisor_q;
  word_t quotient_q;  // The dividend leaves at the top as the quotient enters at the bottom.
  logic negate_q;

  function automatic word_t negated_if(logic negate, word_t value);
    return negate ? -value : value;
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) step_q <= '0;
    else step_q <= run_i && !done_o ? step_q + 6'd1 : '0;
  end

  always_ff @(posedge clk_i) begin
    if (run_i && step_q == '0) begin
      automatic logic a_negative = a_i[31] && !op_i[0];
      automatic logic b_negative = b_i[31] && !op_i[0];
      remainder_q <= '0;
      quotient_q <= negated_if(a_negative, a_i);
      divisor_q <= negated_if(b_negative, b_i);
      // Division by zero gives all ones, whatever the dividend's sign.
      negate_q <= op_i[1] ? a_negative : a_negative != b_negative && b_i != '0;
    end else if (run_i) begin
      automatic word_t partial = {remainder_q[30:0], quotient_q[31]};
      automatic logic [32:0] difference = 33'(partial) - 33'(divisor_q);
      remainder_q <= difference[32] ? partial : difference[31:0];
      quotient_q <= {quotient_q[30:0], !difference[32]};
    end
  end

  assign done_o = step_q == LastStep;
  assign result_o = negated_if(negate_q, op_i[1] ? remainder_q : quotient_q);
endmodule
