// Rounds one coefficient to the field that encodes it (FIPS 203, 4.2.1; FIPS 204, 7.4), and checks
// its size. The results are there a step after the coefficient.
module kt_lattice_rounder
  import kt_lattice_rom_pkg::*;
  import kt_lattice_pkg::*;
(
    input logic         clk_i,
    input logic         step_i,
    input set_t         traits_i,
    input instruction_t instruction_i,
    input coefficient_t coefficient_i,

    input  logic   mark_i,   // With the results: a hint, or an earlier parity.
    output field_t field_o,
    output logic   fails_o
);
  localparam int unsigned NarrowGamma = (DsaQ - 1) / 88, WideGamma = (DsaQ - 1) / 32;

  // Each division is a product with a reciprocal that is rounded up. The dividends are too small
  // for that error to reach the quotient. 2 gamma2 is 93 * 2^11 or 1023 * 2^9.
  localparam longint KemReciprocal = (64'd1 << 36) / 64'(KemQ) + 1;
  localparam int unsigned NarrowReciprocal = 2 ** 20 / 93 + 1;
  localparam int unsigned WideReciprocal = 2 ** 25 / 1023 + 1;

  logic [23:0] raised;
  logic [11:0] fraction, quotient_q;
  logic [5:0] narrow_high, wide_high;
  coefficient_t x_q;

  assign raised = 24'(coefficient_i) + 24'(traits_i.narrow ? NarrowGamma - 1 : WideGamma - 1);
  assign fraction = 12'(36'(coefficient_i[11:0]) * 36'(KemReciprocal) >> 24);
  assign narrow_high = 6'(26'(raised >> 11) * 26'(NarrowReciprocal) >> 20);
  assign wide_high = 6'(31'(raised >> 9) * 31'(WideReciprocal) >> 25);

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      x_q <= coefficient_i;
      quotient_q <= traits_i.kem ? fraction : 12'(traits_i.narrow ? narrow_high : wide_high);
    end
  end

  form_e form;
  logic [5:0] top, high, hinted;
  logic [23:0] base, low, centered;
  logic wraps;
  field_t field;
  logic unused_fields;

  assign unused_fields = ^instruction_i;
  assign form = instruction_i.form;
  assign top = traits_i.narrow ? 6'd43 : 6'd15;
  assign wraps = quotient_q[5:0] > top;
  assign high = wraps ? '0 : quotient_q[5:0];
  assign base = traits_i.narrow ? 24'(high) * 24'(2 * NarrowGamma) : 24'(high) * 24'(2 * WideGamma);
  assign low = 24'(x_q) - (wraps ? 24'(DsaQ) : base);

  // Exact for any coefficient that can pass a check, and large for the others.
  assign centered = 24'(x_q) - (x_q[22] ? 24'(DsaQ) : '0);

  always_comb begin
    if (!mark_i) hinted = high;
    else if ($signed(low) > 0) hinted = high == top ? '0 : high + 1'b1;
    else hinted = high == 0 ? top : high - 1'b1;

    case (form)
      FormCompressed: field = ((field_t'(quotient_q) >> 5'd11 - instruction_i.width) + 1) >> 1;
      FormCentered, FormShort: field = bias(form, instruction_i.width) - field_t'(centered);
      FormTop: field = field_t'((x_q + 23'd4095) >> 13);
      FormBottom: field = field_t'(4096) - field_t'(x_q[12:0]);
      FormHigh, FormParity: field = field_t'(high);
      FormHinted: field = field_t'(hinted);
      FormHint: field = field_t'(high[0] != mark_i);
      default: field = field_t'(x_q[11:0]);
    endcase
  end

  assign field_o = low_bits(field, instruction_i.width);
  assign fails_o = exceeds(form == FormParity ? low : centered, instruction_i.value);
endmodule
