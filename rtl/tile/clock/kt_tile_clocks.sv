// The clocks that the engines share: the tile's own, which the panic pin can wake, and that of the
// generator that says which cycles to skip.
module kt_tile_clocks #(
    parameter int unsigned RandomBits = 5
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic needed_i,
    output logic clk_o,

    input  logic panic_i,  // Asynchronous.
    output logic panic_o,  // On clk_o.

    input  logic                  skipping_i,
    output logic [RandomBits-1:0] random_o
);
  logic panic, random_clk;
  logic [31:RandomBits] unused_bits;

  kt_synchronizer pin (
      .clk_i,
      .rst_ni,
      .in_i(panic_i),
      .out_o(panic)
  );

  kt_clock_gate gate (
      .clk_i,
      .enable_i(needed_i || panic || panic_o),
      .clk_o
  );

  always_ff @(posedge clk_o or negedge rst_ni) begin
    if (!rst_ni) panic_o <= 1'b0;
    else panic_o <= panic;
  end

  kt_clock_gate random_gate (
      .clk_i,
      .enable_i(skipping_i),
      .clk_o(random_clk)
  );

  kt_fast_random generator (
      .clk_i(random_clk),
      .rst_ni,
      .word_o({unused_bits, random_o})
  );
endmodule
