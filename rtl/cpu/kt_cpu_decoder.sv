// Says what a 32-bit instruction does, and predicts it: jal and backward branches are taken.
//
// The prediction has no state, so one program leaves no trace in the timing of the next.
module kt_cpu_decoder
  import kt_cpu_pkg::*;
(
    input  instruction_t instruction_i,
    output control_t     control_o,
    output word_t        immediate_o,
    output word_t        jump_offset_o   // The immediate of a branch or jal, sooner.
);
  // The OP opcode, by {funct7, funct3}.
  function automatic alu_op_e register_op(logic [9:0] funct);
    case (funct)
      10'b0000000_000: return AluAdd;
      10'b0000000_001: return AluSll;
      10'b0000000_010: return AluSlt;
      10'b0000000_011: return AluSltu;
      10'b0000000_100: return AluXor;
      10'b0000000_101: return AluSrl;
      10'b0000000_110: return AluOr;
      10'b0000000_111: return AluAnd;
      10'b0000100_100: return AluPack;
      10'b0000100_111: return AluPackh;
      10'b0000101_100: return AluMin;
      10'b0000101_101: return AluMinu;
      10'b0000101_110: return AluMax;
      10'b0000101_111: return AluMaxu;
      10'b0000111_101: return AluCzeroEqz;
      10'b0000111_111: return AluCzeroNez;
      10'b0010000_010: return AluSh1add;
      10'b0010000_100: return AluSh2add;
      10'b0010000_110: return AluSh3add;
      10'b0010100_001: return AluBset;
      10'b0100000_000: return AluSub;
      10'b0100000_100: return AluXnor;
      10'b0100000_101: return AluSra;
      10'b0100000_110: return AluOrn;
      10'b0100000_111: return AluAndn;
      10'b0100100_001: return AluBclr;
      10'b0100100_101: return AluBext;
      10'b0110000_001: return AluRol;
      10'b0110000_101: return AluRor;
      10'b0110100_001: return AluBinv;
      default: return AluNone;
    endcase
  endfunction

  // The rest of OP but for M, by {funct7, funct3}.
  function automatic crypto_op_e crypto_op(logic [9:0] funct);
    casez (funct)
      10'b0000101_001: return CryptoClmul;
      10'b0000101_010: return CryptoClmulr;
      10'b0000101_011: return CryptoClmulh;
      10'b0010100_010: return CryptoXperm4;
      10'b0010100_100: return CryptoXperm8;
      10'b0101000_000: return CryptoSum0r;
      10'b0101001_000: return CryptoSum1r;
      10'b0101010_000: return CryptoSig0l;
      10'b0101011_000: return CryptoSig1l;
      10'b0101110_000: return CryptoSig0h;
      10'b0101111_000: return CryptoSig1h;
      10'b??10001_000: return CryptoAesEsi;
      10'b??10011_000: return CryptoAesEsmi;
      10'b??10101_000: return CryptoAesDsi;
      10'b??10111_000: return CryptoAesDsmi;
      default: return CryptoNone;
    endcase
  endfunction

  // The OP-IMM opcode. Its shifts keep funct7 and mean what they do in OP; the rest have none.
  function automatic alu_op_e immediate_op(logic [6:0] funct7, logic [2:0] funct3);
    alu_op_e op = register_op({funct3[1:0] == 2'b01 ? funct7 : 7'b0, funct3});
    return op inside {AluRol, AluMinu, AluCzeroEqz} ? AluNone : op;
  endfunction

  // The rest of OP-IMM, by {funct7, rs2, funct3}.
  function automatic unary_op_e unary_op(logic [14:0] funct);
    case (funct)
      15'b0110000_00000_001: return UnaryClz;
      15'b0110000_00001_001: return UnaryCtz;
      15'b0110000_00010_001: return UnaryCpop;
      15'b0110000_00100_001: return UnarySextB;
      15'b0110000_00101_001: return UnarySextH;
      15'b0010100_00111_101: return UnaryOrcB;
      15'b0110100_11000_101: return UnaryRev8;
      15'b0110100_00111_101: return UnaryBrev8;
      15'b0000100_01111_001: return UnaryZip;
      15'b0000100_01111_101: return UnaryUnzip;
      15'b0001000_00000_001: return UnarySum0;
      15'b0001000_00001_001: return UnarySum1;
      15'b0001000_00010_001: return UnarySig0;
      15'b0001000_00011_001: return UnarySig1;
      default: return UnaryNone;
    endcase
  endfunction

  function automatic kind_e system_kind(word_t instruction);
    case (instruction)
      Ecall: return KindEcall;
      Ebreak: return KindEbreak;
      Mret: return KindMret;
      Wfi: return KindWfi;
      default: return KindIllegal;
    endcase
  endfunction

  // Zkr's, and the custom ones that can be written (privileged manual, 2.2).
  function automatic kind_e csr_kind(logic [11:0] csr);
    logic custom = csr inside {[12'h7c0 : 12'h7ff], [12'h800 : 12'h8ff], [12'hcc0 : 12'hcff]};
    return custom || csr == Seed ? KindCoprocessor : KindCsr;
  endfunction

  word_t i;
  logic [6:0] funct7;
  logic [2:0] funct3;
  assign i = instruction_i;
  assign funct7 = instruction_i.funct7;
  assign funct3 = instruction_i.funct3;

  // Bit 2 tells jal from a branch.
  assign jump_offset_o = i[2] ? {{12{i[31]}}, i[19:12], i[20], i[30:21], 1'b0}
                              : {{20{i[31]}}, i[7], i[30:25], i[11:8], 1'b0};

  always_comb begin
    control_o = '{
        kind: KindIllegal,
        alu_op: AluNone,
        unary_op: UnaryNone,
        crypto_op: CryptoNone,
        alu_immediate: 1'b0,
        writes_rd: instruction_i.rd != '0,
        predicted: 1'b0
    };
    immediate_o = {{20{i[31]}}, i[31:20]};

    case (instruction_i.opcode)
      OpcodeOpImm: begin
        control_o.alu_op = immediate_op(funct7, funct3);
        control_o.alu_immediate = 1'b1;
        if (control_o.alu_op != AluNone) control_o.kind = KindAlu;
        else begin
          control_o.unary_op = unary_op({funct7, instruction_i.rs2, funct3});
          if (control_o.unary_op != UnaryNone) control_o.kind = KindUnary;
        end
      end
      OpcodeOp: begin
        control_o.alu_op = register_op({funct7, funct3});
        if (control_o.alu_op != AluNone) control_o.kind = KindAlu;
        else if (funct7 == 7'd1) control_o.kind = funct3[2] ? KindDivide : KindMultiply;
        else begin
          control_o.crypto_op = crypto_op({funct7, funct3});
          if (control_o.crypto_op != CryptoNone) control_o.kind = KindCrypto;
        end
      end
      OpcodeLoad: if (funct3 inside {3'd0, 3'd1, 3'd2, 3'd4, 3'd5}) control_o.kind = KindLoad;
      OpcodeStore: begin
        if (funct3 <= 3'd2) control_o.kind = KindStore;
        control_o.writes_rd = 1'b0;
        immediate_o[4:0] = i[11:7];
      end
      OpcodeBranch: begin
        if (funct3[2:1] != 2'b01) control_o.kind = KindBranch;
        control_o.alu_op = funct3[1] ? AluSltu : AluSlt;
        control_o.writes_rd = 1'b0;
        control_o.predicted = i[31];
        immediate_o = jump_offset_o;
      end
      OpcodeJal: begin
        control_o.kind = KindJal;
        control_o.predicted = 1'b1;
      end
      OpcodeJalr: if (funct3 == 3'd0) control_o.kind = KindJalr;
      OpcodeLui, OpcodeAuipc: begin
        control_o.kind = instruction_i.opcode == OpcodeLui ? KindAlu : KindAuipc;
        control_o.alu_op = AluLui;
        control_o.alu_immediate = 1'b1;
        immediate_o = {i[31:12], 12'b0};
      end
      OpcodeMiscMem: begin
        if (funct3 <= 3'd1) control_o.kind = funct3[0] ? KindFenceI : KindFence;
        control_o.writes_rd = 1'b0;
      end
      OpcodeSystem: control_o.kind = funct3[1:0] != 2'd0 ? csr_kind(i[31:20]) : system_kind(i);
      OpcodeCustom0, OpcodeCustom1, OpcodeCustom2, OpcodeCustom3: control_o.kind = KindCoprocessor;
      default: ;
    endcase
  end
endmodule
