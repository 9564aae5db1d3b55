// The tile as kt_core_rig's core reaches it: by its bus, and by the coupled commands.
module kt_tile_rig
  import kt_axi_pkg::*;
#(
    parameter bit         Fast    = 1'b1,
    parameter logic [7:0] Engines = 8'h03
) (
    input logic clk_i,
    input logic rst_ni,

    input  kt_coprocessor_pkg::offer_t  offer_i,
    output kt_coprocessor_pkg::step_t   step_o,
    input  kt_coprocessor_pkg::answer_t answer_i,

    input  kt_mem_pkg::mem_req_t held_req_i,
    output kt_mem_pkg::mem_rsp_t held_rsp_o,
    output logic                 irq_o,

    output read_req_t  read_req_o,
    input  read_rsp_t  read_rsp_i,
    output write_req_t write_req_o,
    input  write_rsp_t write_rsp_i
);
  kt_reg_pkg::reg_req_t direct_req;
  kt_reg_pkg::reg_rsp_t direct_rsp;
  kt_reg_pkg::view_t direct_view;
  lite_req_t lite_req;
  lite_rsp_t lite_rsp;
  logic [1:0] rng_open;
  logic tidying, unused_debug, unused_closed;
  kt_xcrypto_pkg::random_rsp_t unused_sample;
  read_rsp_t unused_read_rsp[kt_codes_pkg::EngineCount];
  write_rsp_t unused_write_rsp[kt_codes_pkg::EngineCount];

  kt_coupled coupled (
      .clk_i,
      .rst_ni,
      .offer_i,
      .step_o,
      .answer_i,
      .sample_req_i('0),
      .sample_rsp_o(unused_sample),
      .tidying_o(tidying),
      .req_o(direct_req),
      .rsp_i(direct_rsp),
      .view_i(direct_view),
      .rng_open_i(rng_open)
  );

  kt_tile_bridge bridge (
      .clk_i,
      .rst_ni,
      .held_req_i,
      .held_rsp_o,
      .wait_i(tidying),
      .secure_i(1'b0),
      .lite_req_o(lite_req),
      .lite_rsp_i(lite_rsp)
  );

  kt_tile #(
      .Fast(Fast),
      .Engines(Engines)
  ) tile (
      .clk_i,
      .rst_ni,
      .lite_req_i(lite_req),
      .lite_rsp_o(lite_rsp),
      .direct_req_i(direct_req),
      .direct_rsp_o(direct_rsp),
      .direct_view_o(direct_view),
      .rng_open_o(rng_open),
      .irq_o,
      .panic_i(1'b0),
      .debug_o(unused_debug),
      .closed_o(unused_closed),
      .tests_closed_i(1'b0),
      .port_read_req_i('{default: '0}),
      .port_read_rsp_o(unused_read_rsp),
      .port_write_req_i('{default: '0}),
      .port_write_rsp_o(unused_write_rsp),
      .read_req_o,
      .read_rsp_i,
      .write_req_o,
      .write_rsp_i
  );
endmodule
