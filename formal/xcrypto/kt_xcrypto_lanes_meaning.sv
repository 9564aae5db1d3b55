// What XCrypto's packed instructions mean, lane by lane.
module kt_xcrypto_lanes_meaning
  import kt_xcrypto_encodings_pkg::*;
(
    input  logic [31:0] instruction_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [63:0] product_i,
    output logic [31:0] result_o
);
  logic [31:0] distance;
  logic [5:1][31:0] results;

  assign distance = instruction_i inside {PsllI, PsrlI, ProtI} ? 32'(instruction_i[24:20]) : b_i;
  assign result_o = results[instruction_i[31:29]];

  for (genvar width = 1; width <= 5; width++) begin : g_width
    localparam int Bits = 1 << width;

    always_comb begin
      for (int n = 0; n < 32; n += Bits) begin
        logic [Bits-1:0] a, b, lane;
        {a, b} = {a_i[n+:Bits], b_i[n+:Bits]};
        unique case (instruction_i) inside
          Padd: lane = a + b;
          Psub: lane = a - b;
          PmulL, PclmulL: lane = product_i[2*n+:Bits];
          PmulH, PclmulH: lane = product_i[2*n+Bits+:Bits];
          Psll, PsllI: lane = a << distance;
          Psrl, PsrlI: lane = a >> distance;
          default: lane = Bits'({a, a} >> distance[width-1:0]);
        endcase
        results[width][n+:Bits] = lane;
      end
    end
  end
endmodule
