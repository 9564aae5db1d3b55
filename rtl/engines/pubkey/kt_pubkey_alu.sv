// Sums, masks, selections, constants and tests.
module kt_pubkey_alu
  import kt_engine_pkg::*;
  import kt_pubkey_rom_pkg::*;
  import kt_pubkey_pkg::*;
#(
    parameter int unsigned Cycles = 1  // The inputs are steady for so many, up to execute_i's.
) (
    input logic clk_i,
    input logic flush_i,

    input curve_e               curve_i,
    input length_t [Inputs-1:0] lengths_i,

    input logic     execute_i,
    input op_e      op_i,
    input literal_t literal_i,
    input number_t  a_i,
    input number_t  b_i,
    input byte_t    byte_i,     // The byte of a_i that has the bit which b_i names.

    output logic    write_o,
    output number_t result_o,
    output flags_t  flags_o
);
  number_t stored, constant;

  kt_pubkey_constants u_constants (
      .curve_i,
      .index_i(constant_t'(literal_i) + (op_i == OpPick ? constant_t'(entry(flags_o)) : '0)),
      .constant_o(stored)
  );

  logic subtracts, less;
  number_t addend, sum;
  logic carry;

  assign subtracts = op_i inside {OpSubtract, OpLess};
  assign addend = subtracts ? ~b_i : b_i;
  assign less = a_i[Width-1] ^ addend[Width-1] ^ carry;

  if (Cycles == 1) begin : g_at_once
    assign {carry, sum} = (Width + 1)'(a_i) + (Width + 1)'(addend) + (Width + 1)'(subtracts);
    assign constant = stored;
  end else begin : g_in_stages
    kt_staged_adder #(
        .Width(Width),
        .Cycles(Cycles)
    ) u_adder (
        .clk_i,
        .a_i,
        .b_i(addend),
        .carry_i(subtracts),
        .sum_o(sum),
        .carry_o(carry)
    );

    always_ff @(posedge clk_i) constant <= stored;  // This makes the ROM a block RAM.
  end

  always_comb begin
    case (op_i)
      OpAnd: result_o = a_i & b_i;
      OpSelect: result_o = flags_o.flag ? a_i : b_i;
      OpConstant, OpPick: result_o = constant;
      OpLiteral: result_o = number_t'(literal_i);
      OpLength: result_o = number_t'(lengths_i[literal_i[2:0]]);
      default: result_o = sum;  // For a look-up, b is zero.
    endcase
  end

  logic tests;

  assign tests = op_i inside {OpLess, OpBit};
  assign write_o = execute_i && op_i inside {[OpAdd : OpLength]} && !tests;

  always_ff @(posedge clk_i) begin
    if (flush_i) flags_o <= '0;
    else if (execute_i && tests) begin
      flags_o <= {op_i == OpLess ? less : byte_i[b_i[2:0]], flags_o[Window-1:1]};
    end
  end
endmodule
