// Expands a compressed instruction to the 32-bit one that it stands for (the "C" extension).
//
// A 32-bit instruction passes unchanged. An illegal compressed one is only extended with zeros:
// its opcode is then unknown to the decoder, and it is what mtval should show.
module kt_cpu_expander
  import kt_cpu_pkg::*;
(
    input  word_t        bits_i,
    output instruction_t instruction_o
);
  localparam register_t Zero = 5'd0, Ra = 5'd1, Sp = 5'd2;
  localparam logic [2:0] Add = 3'd0, Sll = 3'd1, Word = 3'd2, Xor = 3'd4;
  localparam logic [2:0] Srl = 3'd5, Or = 3'd6, And = 3'd7;

  function automatic word_t r_type(logic [2:0] funct3, register_t rd, register_t rs1,
                                   register_t rs2, logic negate = 0);
    return {1'b0, negate, 5'b0, rs2, rs1, funct3, rd, OpcodeOp};
  endfunction

  function automatic word_t i_type(opcode_e opcode, logic [2:0] funct3, register_t rd,
                                   register_t rs1, logic [11:0] immediate);
    return {immediate, rs1, funct3, rd, opcode};
  endfunction

  function automatic word_t store(register_t rs2, register_t rs1, logic [11:0] offset);
    return {offset[11:5], rs2, rs1, Word, offset[4:0], OpcodeStore};
  endfunction

  function automatic word_t branch(logic not_equal, register_t rs1, logic [12:1] offset);
    return {
      offset[12], offset[10:5], Zero, rs1, 3'(not_equal), offset[4:1], offset[11], OpcodeBranch
    };
  endfunction

  function automatic word_t jal(register_t rd, logic [11:1] offset);
    return {offset[11], offset[10:1], {9{offset[11]}}, rd, OpcodeJal};
  endfunction

  function automatic word_t expand(logic [15:0] c);
    register_t rd = c[11:7];
    register_t rs2 = c[6:2];
    register_t rs1_short = {2'b01, c[9:7]};
    register_t rs2_short = {2'b01, c[4:2]};
    logic [11:0] immediate = {{7{c[12]}}, c[6:2]};
    logic [11:0] word_offset = 12'({c[5], c[12:10], c[6], 2'b0});
    logic [4:0] quadrant_funct3 = {c[1:0], c[15:13]};
    word_t result = 32'(c);

    case (quadrant_funct3)
      5'b00_000: begin  // c.addi4spn
        immediate = 12'({c[10:7], c[12:11], c[5], c[6], 2'b0});
        if (immediate != '0) result = i_type(OpcodeOpImm, Add, rs2_short, Sp, immediate);
      end
      5'b00_010: result = i_type(OpcodeLoad, Word, rs2_short, rs1_short, word_offset);  // c.lw
      5'b00_110: result = store(rs2_short, rs1_short, word_offset);  // c.sw

      5'b01_000: result = i_type(OpcodeOpImm, Add, rd, rd, immediate);  // c.addi
      5'b01_001, 5'b01_101: begin  // c.jal, c.j
        result = jal(c[15] ? Zero : Ra, {c[12], c[8], c[10:9], c[6], c[7], c[2], c[11], c[5:3]});
      end
      5'b01_010: result = i_type(OpcodeOpImm, Add, rd, Zero, immediate);  // c.li
      5'b01_011: begin  // c.addi16sp, c.lui
        logic [11:0] stack_step = {{3{c[12]}}, c[4:3], c[5], c[2], c[6], 4'b0};
        if (immediate != '0 && rd == Sp) result = i_type(OpcodeOpImm, Add, Sp, Sp, stack_step);
        if (immediate != '0 && rd != Sp) result = {{8{c[12]}}, immediate, rd, OpcodeLui};
      end
      5'b01_100: begin
        logic [11:0] shift = {1'b0, c[10], 5'b0, c[6:2]};
        logic [4:0] selector = {c[12:10], c[6:5]};
        casez (selector)
          5'b0_0?_??: result = i_type(OpcodeOpImm, Srl, rs1_short, rs1_short, shift);  // c.sr?i
          5'b?_10_??: result = i_type(OpcodeOpImm, And, rs1_short, rs1_short, immediate);  // c.andi
          5'b0_11_00: result = r_type(Add, rs1_short, rs1_short, rs2_short, 1'b1);  // c.sub
          5'b0_11_01: result = r_type(Xor, rs1_short, rs1_short, rs2_short);  // c.xor
          5'b0_11_10: result = r_type(Or, rs1_short, rs1_short, rs2_short);  // c.or
          5'b0_11_11: result = r_type(And, rs1_short, rs1_short, rs2_short);  // c.and
          default: ;
        endcase
      end
      5'b01_110, 5'b01_111: begin  // c.beqz, c.bnez
        result = branch(c[13], rs1_short, {{5{c[12]}}, c[6:5], c[2], c[11:10], c[4:3]});
      end

      5'b10_000: if (!c[12]) result = i_type(OpcodeOpImm, Sll, rd, rd, immediate);  // c.slli
      5'b10_010: begin  // c.lwsp
        immediate = 12'({c[3:2], c[12], c[6:4], 2'b0});
        if (rd != Zero) result = i_type(OpcodeLoad, Word, rd, Sp, immediate);
      end
      5'b10_100: begin  // c.add, c.mv; c.jalr, c.jr; c.ebreak
        if (rs2 != Zero) result = r_type(Add, rd, c[12] ? rd : Zero, rs2);
        else if (rd != Zero) result = i_type(OpcodeJalr, 3'd0, c[12] ? Ra : Zero, rd, '0);
        else if (c[12]) result = Ebreak;
      end
      5'b10_110: result = store(rs2, Sp, 12'({c[8:7], c[12:9], 2'b0}));  // c.swsp
      default: ;
    endcase
    return result;
  endfunction

  always_comb begin
    instruction_o = bits_i;
    if (bits_i[1:0] != 2'b11) instruction_o = expand(bits_i[15:0]);
  end
endmodule
