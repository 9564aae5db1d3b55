// XCrypto 0.15.1, as a coprocessor in two stages. The first answers the core. The second comes a
// cycle later, or with a load's data, and is the only one that writes XCrypto's registers.
//
// Nothing that changes while no XCrypto instruction runs reaches the second stage's datapath, so
// that it neither switches nor takes a simulator's time.
module kt_xcrypto
  import kt_coprocessor_pkg::*;
  import kt_xcrypto_encodings_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  offer_t  offer_i,
    output step_t   step_o,
    input  answer_t answer_i,

    output random_req_t random_req_o,
    input  random_rsp_t random_rsp_i
);
  registers_t registers_q;
  word_t instruction_q;
  word_t data_q, data;  // What the first stage hands on. A gather's offsets give way to its data.
  logic pending_q;  // The second stage has an instruction.
  logic [2:0] steps_q;  // Of a scatter or a gather. The first fetches the offsets.
  logic clk, offered, allowed, issues, advances, resets, loading, writes;
  logic [1:0] halves;
  logic [2:0] pair;
  word_t [1:0] result;
  part_t last_part;
  step_t issue_step, csr_step;

  kt_clock_gate gate (
      .clk_i,
      .enable_i(offered || csr_step.accepted || pending_q || steps_q != 0),
      .clk_o(clk)
  );

  assign offered = offer_i.valid && offer_i.instruction.opcode == kt_cpu_pkg::OpcodeCustom1;
  assign step_o = issue_step | csr_step;

  kt_xcrypto_csr csr (
      .clk_i(clk),
      .rst_ni,
      .offer_i,
      .step_o(csr_step),
      .pending_i(pending_q),
      .writes_i(writes),
      .clears_i(instruction_q == Init),
      .allowed_o(allowed),
      .resets_o(resets)
  );

  kt_xcrypto_issue issue (
      .valid_i(offered && allowed),
      .instruction_i(offer_i.instruction),
      .rs1_i(offer_i.rs1),
      .rs2_i(offer_i.rs2),
      .step_o(issue_step),
      .registers_i(registers_q),
      .pending_i(pending_q),
      .steps_i(steps_q),
      .offsets_i(data_q),
      .issues_o(issues),
      .advances_o(advances),
      .data_o(data),
      .random_req_o,
      .random_rsp_i
  );

  kt_xcrypto_execute execute (
      .instruction_i(instruction_q),
      .data_i(data_q),
      .registers_i(registers_q),
      .pair_o(pair),
      .halves_o(halves),
      .result_o(result)
  );

  assign loading = is_load(instruction_q);
  assign last_part = part(instruction_q, 2'd3);
  assign writes = pending_q && (!loading || answer_i.valid);

  // Reset leaves an xc.init in the second stage.
  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) begin
      {instruction_q, pending_q, steps_q} <= {Init, 1'b1, 3'd0};
    end else begin
      pending_q <= issues || resets || pending_q && !writes && !answer_i.cancel;
      if (issues || advances) instruction_q <= offer_i.instruction;
      else if (resets) instruction_q <= Init;
      if (advances) steps_q <= steps_q + 3'd1;
      else if (issue_step.done || answer_i.cancel) steps_q <= '0;
    end
  end

  always_ff @(posedge clk) begin
    if (steps_q > 1 && answer_i.valid) begin
      data_q <= merge(data_q, part(instruction_q, 2'(steps_q - 3'd2)), answer_i.data);
    end else if (steps_q == 0 && (issues || advances || resets)) begin
      data_q <= data;
    end
  end

  function automatic word_t value(int half);
    return loading ? merge(result[0], last_part, answer_i.data) : result[half];
  endfunction

  always_ff @(posedge clk) begin
    for (int i = 0; i < 16; i++) begin
      if (writes && instruction_q == Init) registers_q[i] <= '0;
      else if (writes && pair == 3'(i / 2) && halves[i%2]) registers_q[i] <= value(i % 2);
    end
  end
endmodule
