// What the core's stages pass to each other, and the encodings of the RISC-V manuals.
package kt_cpu_pkg;
  typedef logic [31:0] word_t;
  typedef logic [4:0] register_t;

  typedef enum logic [6:0] {
    OpcodeLoad = 7'b0000011,
    OpcodeCustom0 = 7'b0001011,
    OpcodeMiscMem = 7'b0001111,
    OpcodeOpImm = 7'b0010011,
    OpcodeAuipc = 7'b0010111,
    OpcodeStore = 7'b0100011,
    OpcodeCustom1 = 7'b0101011,
    OpcodeOp = 7'b0110011,
    OpcodeLui = 7'b0110111,
    OpcodeCustom2 = 7'b1011011,
    OpcodeBranch = 7'b1100011,
    OpcodeJalr = 7'b1100111,
    OpcodeJal = 7'b1101111,
    OpcodeSystem = 7'b1110011,
    OpcodeCustom3 = 7'b1111011
  } opcode_e;

  // The fields of a 32-bit instruction, as the R format has them.
  typedef struct packed {
    logic [6:0] funct7;
    register_t rs2;
    register_t rs1;
    logic [2:0] funct3;
    register_t rd;
    logic [6:0] opcode;
  } instruction_t;

  localparam word_t Ecall = 32'h0000_0073;
  localparam word_t Ebreak = 32'h0010_0073;
  localparam word_t Wfi = 32'h1050_0073;
  localparam word_t Mret = 32'h3020_0073;

  localparam logic [11:0] Seed = 12'h015;
  localparam logic [11:0] Pmpcfg0 = 12'h3a0, Pmpaddr0 = 12'h3b0, Pmpaddr63 = 12'h3ef;

  // Each bit is high for machine mode and low for user mode.
  typedef struct packed {
    logic current;
    logic fetch;  // For a fetch in this cycle: a trap or mret has changed it already.
    logic data;  // For loads and stores, which mstatus.MPRV can lower.
  } privilege_t;

  // What the execute stage does with an instruction.
  typedef enum logic [4:0] {
    KindIllegal,
    KindAlu,
    KindUnary,
    KindCrypto,
    KindMultiply,
    KindDivide,
    KindLoad,
    KindStore,
    KindAuipc,
    KindBranch,
    KindJal,
    KindJalr,
    KindCoprocessor,
    KindCsr,
    KindFence,
    KindFenceI,
    KindEcall,
    KindEbreak,
    KindMret,
    KindWfi
  } kind_e;

  typedef enum logic [4:0] {
    AluAdd,
    AluSub,
    AluSh1add,
    AluSh2add,
    AluSh3add,
    AluSlt,
    AluSltu,
    AluMin,
    AluMinu,
    AluMax,
    AluMaxu,
    AluAnd,
    AluAndn,
    AluOr,
    AluOrn,
    AluXor,
    AluXnor,
    AluSll,
    AluSrl,
    AluSra,
    AluRol,
    AluRor,
    AluBclr,
    AluBset,
    AluBinv,
    AluBext,
    AluPack,
    AluPackh,
    AluCzeroEqz,
    AluCzeroNez,
    AluLui,
    AluNone
  } alu_op_e;

  typedef enum logic [3:0] {
    UnaryClz,
    UnaryCtz,
    UnaryCpop,
    UnarySextB,
    UnarySextH,
    UnaryOrcB,
    UnaryRev8,
    UnaryBrev8,
    UnaryZip,
    UnaryUnzip,
    UnarySum0,
    UnarySum1,
    UnarySig0,
    UnarySig1,
    UnaryNone
  } unary_op_e;

  typedef enum logic [3:0] {
    CryptoClmul,
    CryptoClmulr,
    CryptoClmulh,
    CryptoXperm4,
    CryptoXperm8,
    CryptoAesEsi,
    CryptoAesEsmi,
    CryptoAesDsi,
    CryptoAesDsmi,
    CryptoSum0r,
    CryptoSum1r,
    CryptoSig0l,
    CryptoSig1l,
    CryptoSig0h,
    CryptoSig1h,
    CryptoNone
  } crypto_op_e;

  typedef struct packed {
    kind_e kind;
    alu_op_e alu_op;
    unary_op_e unary_op;
    crypto_op_e crypto_op;
    logic alu_immediate;  // The ALU's second operand is the immediate, not rs2.
    logic writes_rd;  // Never for x0.
    logic predicted;  // Fetch has gone on at the target.
  } control_t;

  // What fetch knows about an instruction, besides its bits.
  typedef struct packed {
    logic compressed;
    logic [1:0] fault;  // For each of its halves: memory or the PMP refused it.
  } fetch_status_t;

  // Bit 4 marks an interrupt; the rest is the code in mcause.
  typedef enum logic [4:0] {
    CauseFetchFault = 5'd1,
    CauseIllegal = 5'd2,
    CauseBreakpoint = 5'd3,
    CauseLoadMisaligned = 5'd4,
    CauseLoadFault = 5'd5,
    CauseStoreMisaligned = 5'd6,
    CauseStoreFault = 5'd7,
    CauseUserEcall = 5'd8,
    CauseMachineEcall = 5'd11,
    CauseSoftware = 5'd16 + 5'd3,
    CauseTimer = 5'd16 + 5'd7,
    CauseExternal = 5'd16 + 5'd11
  } cause_e;

  typedef struct packed {
    logic valid;
    cause_e cause;
  } trap_t;

  // What is left for the retire stage to do.
  typedef struct packed {
    trap_t trap;
    logic load;
    logic store;
    logic coprocessor;  // The load or store is a coprocessor's.
    logic partial;  // Its instruction has more steps.
    logic [2:0] funct3;  // A load's size and sign.
    register_t rd;  // Zero: no result.
  } pending_t;
endpackage
