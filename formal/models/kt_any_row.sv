// Picks the row of a RAM that a proof watches. The solver may pick any, so what holds for this
// one holds for all. Its instance must be named `any`.
module kt_any_row (
    input logic                  clk_i,
    input logic                  rst_ni,
    input kt_key_pkg::slot_row_t row_i,
    input kt_engine_pkg::block_t elsewhere_i  // What a read of another row gives.
);
  kt_key_pkg::slot_row_t row;

  always_ff @(posedge clk_i) if (!rst_ni) row <= row_i;
endmodule
