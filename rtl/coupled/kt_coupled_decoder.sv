// Says what an offered instruction asks of the tile. The encoding is RoCC's: funct7 is the command,
// and the bits of funct3 say that it writes rd, reads rs1 and reads rs2.
module kt_coupled_decoder
  import kt_codes_pkg::*;
  import kt_coupled_pkg::*;
  import kt_cpu_pkg::*;
(
    input  kt_coprocessor_pkg::offer_t offer_i,
    input  logic                       samples_i,  // XCrypto wants a word for this offer,
    input  logic                       stirs_i,    // and has one to mix in.
    output order_t                     order_o
);
  typedef enum logic [6:0] {
    LoadKey,
    Encrypt,
    Decrypt,
    Random,
    UseKey,
    EncryptBulk,
    DecryptBulk
  } custom0_e;

  localparam bytes_t DigestBytes[4] = '{28, 32, 48, 64};

  instruction_t instruction;
  logic has_rs2, reads_seed;

  assign instruction = offer_i.instruction;
  assign has_rs2 = instruction.funct3[0];

  // Zkr asks for an access that writes. With mseccfg.USEED at zero, user mode has none.
  assign reads_seed = {instruction.funct7, instruction.rs2} == Seed && offer_i.machine &&
      (!instruction.funct3[1] || instruction.rs1 != 0);

  function automatic order_t custom0(order_t order);
    case (instruction.funct7)
      LoadKey: begin
        order.action = ActionLoadKey;
        order.in_bytes = has_rs2 ? bytes_t'(offer_i.rs2) : 32;
        if (has_rs2 && !(offer_i.rs2 inside {16, 24, 32})) order.objection = ErrorKeyLength;
      end
      Encrypt, Decrypt, EncryptBulk, DecryptBulk: begin
        order.action = ActionAes;
        order.indirect = instruction.funct7[2];
        order.options = 4'(instruction.funct7[1]);
        order.in_bytes = order.indirect ? bytes_t'(offer_i.rs2) : 16;
        order.out_bytes = order.in_bytes;
      end
      Random: order.action = ActionRandom;
      UseKey: begin
        order.action = ActionUseKey;
        order.options = offer_i.rs1[3:0];
        order.no_slot = offer_i.rs1 >= kt_key_pkg::Slots;
      end
      default: ;
    endcase
    return order;
  endfunction

  always_comb begin
    order_o = '0;
    if (offer_i.valid) begin
      order_o.machine = offer_i.machine;
      if (instruction.opcode == OpcodeCustom0) begin
        order_o = custom0(order_o);
      end else if (instruction.opcode == OpcodeCustom2 && instruction.funct7 < 4) begin
        order_o.action = ActionSha3;
        order_o.indirect = 1'b1;
        order_o.options = HashSha3224 + instruction.funct7[3:0];
        order_o.in_bytes = bytes_t'(offer_i.rs2);
        order_o.out_bytes = DigestBytes[instruction.funct7[1:0]];
      end else if (instruction.opcode == OpcodeSystem && reads_seed) begin
        order_o.action = ActionSeed;
        order_o.out_bytes = 2;
      end else if (samples_i) begin
        order_o.action = ActionSample;
        order_o.in_bytes = stirs_i ? 4 : 0;
        order_o.out_bytes = 4;
      end
      if (order_o.indirect && offer_i.rs2 > MaxBytes) order_o.objection = ErrorLimit;
    end
  end

  logic unused;
  assign unused = ^{instruction.rd, instruction.funct3[2]};
endmodule
