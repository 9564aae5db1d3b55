// kt_pubkey_multiplier's running sum for an FPGA: a limb to each pair of hardware multipliers, with
// no carry between limbs until the product is complete.
module kt_pubkey_limbs #(
    parameter int unsigned Width = 528,
    parameter int unsigned Digit = 6     // Half a limb at most.
) (
    input logic clk_i,
    input logic flush_i,

    // A step adds a_i * digit_i + modulus_i * quotient_i, and drops the lowest digit.
    input  logic                      more_i,      // This is a step, and not the last.
    input  logic                      last_i,
    input  logic        [  Width-1:0] a_i,
    input  logic signed [    Digit:0] digit_i,
    input  logic        [  Width-1:0] modulus_i,
    input  logic        [  Digit-1:0] quotient_i,
    output logic        [2*Digit-1:0] low_o,       // Of the sum before this step.

    output logic             ending_o,  // product_o is valid in the next cycle.
    output logic [Width-1:0] product_o
);
  localparam int unsigned Bits = 16, Limbs = Width / Bits;
  localparam int unsigned LimbsPerCycle = 5;  // That the final carries pass through.
  localparam int unsigned Delay = (Limbs - 1) / LimbsPerCycle;

  typedef logic signed [Bits+2:0] limb_t;
  typedef logic signed [Bits+Digit+2:0] sum_t;

  sum_t sums[Limbs+1];
  logic signed [3:0] carries[Limbs+1]  /* verilator split_var */;
  logic [Delay-1:0] ended_q;

  assign sums[Limbs] = '0;
  assign carries[0] = '0;

  for (genvar i = 0; i < Limbs; i++) begin : g_limb
    logic signed [Bits:0] a, modulus;
    logic [Digit+2:0] top;
    limb_t limb_q, limb_d, final_q;
    logic signed [Bits+3:0] carried;

    assign a = {i == Limbs - 1 && a_i[Width-1], a_i[Bits*i+:Bits]};
    assign modulus = {1'b0, modulus_i[Bits*i+:Bits]};
    assign sums[i] = sum_t'(limb_q) + a * digit_i + modulus * signed'({1'b0, quotient_i});

    // The next limb's lowest digit drops into the top of this one.
    assign top = sums[i][$bits(sum_t)-1:Bits] + {3'b0, sums[i+1][Digit-1:0]};
    assign limb_d = {top, sums[i][Bits-1:Digit]};

    always_ff @(posedge clk_i) begin
      limb_q <= more_i ? limb_d : '0;
      if (last_i || flush_i) final_q <= limb_d;
    end

    assign carried = (Bits + 4)'(final_q) + (Bits + 4)'(carries[i]);
    assign product_o[Bits*i+:Bits] = carried[Bits-1:0];

    if ((i + 1) % LimbsPerCycle == 0) begin : g_later
      logic signed [3:0] carry_q;

      always_ff @(posedge clk_i) carry_q <= carried[Bits+:4];
      assign carries[i+1] = carry_q;
    end else begin : g_at_once
      assign carries[i+1] = carried[Bits+:4];
    end
  end

  always_ff @(posedge clk_i) ended_q <= {ended_q[Delay-2:0], last_i};

  assign low_o = g_limb[0].limb_q[2*Digit-1:0];
  assign ending_o = ended_q[Delay-1];
endmodule
