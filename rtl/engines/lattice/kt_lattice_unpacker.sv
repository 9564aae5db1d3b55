// Makes a polynomial of a string of bits: every decoding and every sampler but the matrix's.
module kt_lattice_unpacker
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
#(
    parameter int unsigned Group = 4
) (
    input logic         clk_i,
    input logic         run_i,
    input logic         kem_i,
    input instruction_t instruction_i,

    input logic                       valid_i,
    input logic [Group*FieldBits-1:0] bits_i,   // Group fields of the instruction's width.

    output place_t                   write_o,
    output coefficient_t [Group-1:0] group_o,
    output logic                     fails_o,
    output logic                     done_o
);
  form_e form;
  logic [4:0] width;
  logic valid_q;
  logic [Group-1:0] accept, too_large;
  coefficient_t [Group-1:0] candidates;
  logic unused_fields;

  assign unused_fields = ^instruction_i;
  assign {form, width} = {instruction_i.form, instruction_i.width};

  always_ff @(posedge clk_i) valid_q <= run_i && valid_i;

  for (genvar i = 0; i < Group; i++) begin : g_field
    field_t field_q;
    logic [23:0] number;
    logic [10:0] fraction;
    logic [3:0] half_byte;
    logic [2:0] lower, upper;

    always_ff @(posedge clk_i) field_q <= low_bits(field_t'(bits_i >> i * width), width);

    assign fraction = 11'({field_q[10:0], 11'b0} >> width[3:0]);
    assign half_byte = field_q[3:0];
    assign lower = 3'(low_bits(field_q, width >> 1));
    assign upper = 3'(field_q >> width[3:1]);

    always_comb begin
      accept[i] = valid_q;
      case (form)
        FormCompressed: number = (24'(fraction) * 24'(KemQ) + 24'd1024) >> 11;
        FormCentered, FormShort: number = 24'(bias(form, width)) - 24'(field_q);
        FormTop: number = {1'b0, field_q[9:0], 13'b0};
        FormBinomial: number = 24'($signed(3'($countones(lower)) - 3'($countones(upper))));
        FormBounded2: begin
          number = 24'($signed(4'd2 - half_byte % 4'd5));
          accept[i] &= half_byte < 15;
        end
        FormBounded4: begin
          number = 24'($signed(4'd4 - half_byte));
          accept[i] &= half_byte < 9;
        end
        default: number = 24'(field_q);
      endcase
    end

    assign too_large[i] = exceeds(number, instruction_i.value);
    assign candidates[i] = lift(number, modulus(kem_i));
  end

  assign fails_o = valid_q && too_large != 0;
  assign write_o.slot = instruction_i.d.slot;

  kt_lattice_collector #(
      .Group(Group)
  ) u_collector (
      .clk_i,
      .run_i(run_i && !done_o),
      .accept_i(accept),
      .candidates_i(candidates),
      .write_o(write_o.valid),
      .first_o(write_o.first),
      .group_o,
      .done_o
  );
endmodule
