// The first thing to run: a minimal core with its ROM and 1 KiB of stack. Its other loads and stores
// go to the service bus. The ROM's source is firmware/boot/rom.
module kt_secure_element
  import kt_boot_rom_pkg::*;
  import kt_mem_pkg::*;
  import kt_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    output mem_req_t held_req_o,  // Held until the cycle of its response.
    input  mem_rsp_t held_rsp_i
);
  localparam int unsigned StackWords = 256;

  mem_req_t fetch_req, data_req, held_q;
  mem_rsp_t fetch_rsp, data_rsp;
  logic [11:0] fetch_word_q;
  kt_coprocessor_pkg::offer_t unused_offer;
  kt_coprocessor_pkg::answer_t unused_answer;
  logic unused_sleeping, fetched_q, stacking, in_rom, in_stack;
  logic [31:0] stacked;

  kt_cpu #(
      .BootAddress(CodeBase),
      .Minimal(1'b1)
  ) cpu (
      .clk_i,
      .rst_ni,
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o(data_req),
      .data_rsp_i(data_rsp),
      .offer_o(unused_offer),
      .step_i('0),
      .answer_o(unused_answer),
      .timer_irq_i(1'b0),
      .external_irq_i(1'b0),
      .software_irq_i(1'b0),
      .sleeping_o(unused_sleeping)
  );

  assign stacking = data_req.valid && data_req.address[31:28] == DataBase[31:28];
  assign in_stack = held_q.address[31:28] == DataBase[31:28];
  assign in_rom = held_q.address[31:28] == CodeBase[31:28];

  assign fetch_rsp = '{valid: fetched_q, error: 1'b0, data: code_at(fetch_word_q)};

  always_comb begin
    held_req_o = held_q;
    held_req_o.valid &= !in_stack && !in_rom;
    data_rsp = held_rsp_i;
    if (in_stack) data_rsp = '{held_q.valid, 1'b0, stacked};
    if (in_rom) data_rsp = '{held_q.valid, 1'b0, constant_at(held_q.address[13:2])};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {held_q, fetched_q, fetch_word_q} <= '0;
    end else begin
      if (data_req.valid || data_rsp.valid) held_q <= data_req;
      {fetched_q, fetch_word_q} <= {fetch_req.valid, fetch_req.address[13:2]};
    end
  end

  kt_ram #(
      .Rows(StackWords)
  ) stack (
      .clk_i,
      .read_i(stacking),
      .read_row_i(data_req.address[9:2]),
      .read_data_o(stacked),
      .write_i(stacking && data_req.write),
      .write_row_i(data_req.address[9:2]),
      .write_strobe_i(data_req.strobe),
      .write_data_i(data_req.data)
  );
endmodule
