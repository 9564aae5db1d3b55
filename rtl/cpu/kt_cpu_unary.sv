// The one-operand instructions of Zbb, Zbkb and Zknh.
module kt_cpu_unary
  import kt_cpu_pkg::*;
(
    input  unary_op_e op_i,
    input  word_t     a_i,
    output word_t     result_o
);
  function automatic word_t reversed(word_t value);
    return {<<{value}};
  endfunction

  // Halves the search five times.
  function automatic word_t leading_zeros(word_t value);
    logic [4:0] count;
    word_t rest = value;
    for (int i = 4; i >= 0; i--) begin
      count[i] = rest >> (32 - 2 ** i) == '0;
      if (count[i]) rest <<= 2 ** i;
    end
    return value == '0 ? 32'd32 : 32'(count);
  endfunction

  always_comb begin
    result_o = '0;
    case (op_i)
      UnaryClz, UnaryCtz: result_o = leading_zeros(op_i == UnaryClz ? a_i : reversed(a_i));
      UnaryCpop: result_o = $countones(a_i);
      UnarySextB: result_o = 32'(signed'(a_i[7:0]));
      UnarySextH: result_o = 32'(signed'(a_i[15:0]));
      UnaryOrcB: for (int i = 0; i < 32; i += 8) result_o[i+:8] = {8{|a_i[i+:8]}};
      UnaryRev8: result_o = {<<8{a_i}};
      UnaryBrev8: for (int i = 0; i < 32; i++) result_o[i] = a_i[i^7];
      UnaryZip: for (int i = 0; i < 16; i++) result_o[2*i+:2] = {a_i[16+i], a_i[i]};
      UnaryUnzip: for (int i = 0; i < 16; i++) {result_o[16+i], result_o[i]} = a_i[2*i+:2];
      UnarySum0: result_o = 32'(kt_sha2_pkg::sum0({a_i, 32'b0}, 1'b0) >> 32);
      UnarySum1: result_o = 32'(kt_sha2_pkg::sum1({a_i, 32'b0}, 1'b0) >> 32);
      UnarySig0: result_o = 32'(kt_sha2_pkg::sigma0({a_i, 32'b0}, 1'b0) >> 32);
      UnarySig1: result_o = 32'(kt_sha2_pkg::sigma1({a_i, 32'b0}, 1'b0) >> 32);
      default: ;
    endcase
  end
endmodule
