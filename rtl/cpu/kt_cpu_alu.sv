// The two-operand instructions of RV32I, Zba, Zbb, Zbs, Zbkb and Zicond.
module kt_cpu_alu
  import kt_cpu_pkg::*;
(
    input  alu_op_e op_i,
    input  word_t   a_i,
    input  word_t   b_i,
    output word_t   result_o,
    output logic    less_o,    // As AluSlt or AluSltu would say, but sooner.
    output logic    equal_o
);
  function automatic word_t sum();
    logic subtract = op_i == AluSub;
    word_t scaled;
    case (op_i)
      AluSh1add: scaled = a_i << 1;
      AluSh2add: scaled = a_i << 2;
      AluSh3add: scaled = a_i << 3;
      default: scaled = a_i;
    endcase
    return scaled + (subtract ? ~b_i : b_i) + 32'(subtract);
  endfunction

  // One shifter takes a window from the operand and what is shifted in beside it.
  function automatic word_t shifted();
    logic [62:0] funnel;
    logic [4:0] amount = op_i inside {AluSll, AluRol} ? ~b_i[4:0] : b_i[4:0];
    case (op_i)
      AluSll: funnel = {a_i, 31'b0};
      AluRol: funnel = {a_i, a_i[31:1]};
      AluRor: funnel = {a_i[30:0], a_i};
      AluSra: funnel = {{31{a_i[31]}}, a_i};
      default: funnel = {31'b0, a_i};
    endcase
    return 32'(funnel >> amount);
  endfunction

  word_t sign, one_bit;
  assign sign = {op_i inside {AluSlt, AluMin, AluMax}, 31'b0};
  assign one_bit = 32'd1 << b_i[4:0];
  assign less_o = (a_i ^ sign) < (b_i ^ sign);
  assign equal_o = a_i == b_i;

  always_comb begin
    case (op_i)
      AluAdd, AluSub, AluSh1add, AluSh2add, AluSh3add: result_o = sum();
      AluSll, AluSrl, AluSra, AluRol, AluRor: result_o = shifted();
      AluSlt, AluSltu: result_o = 32'(less_o);
      AluMin, AluMinu: result_o = less_o ? a_i : b_i;
      AluMax, AluMaxu: result_o = less_o ? b_i : a_i;
      AluAnd: result_o = a_i & b_i;
      AluAndn: result_o = a_i & ~b_i;
      AluOr: result_o = a_i | b_i;
      AluOrn: result_o = a_i | ~b_i;
      AluXor: result_o = a_i ^ b_i;
      AluXnor: result_o = a_i ^ ~b_i;
      AluBclr: result_o = a_i & ~one_bit;
      AluBset: result_o = a_i | one_bit;
      AluBinv: result_o = a_i ^ one_bit;
      AluBext: result_o = 32'(a_i[b_i[4:0]]);
      AluPack: result_o = {b_i[15:0], a_i[15:0]};
      AluPackh: result_o = 32'({b_i[7:0], a_i[7:0]});
      AluCzeroEqz: result_o = b_i == '0 ? '0 : a_i;
      AluCzeroNez: result_o = b_i != '0 ? '0 : a_i;
      default: result_o = b_i;  // AluLui
    endcase
  end
endmodule
