// XCrypto on PicoRV32's coprocessor interface, PCPI, with a memory port of its own.
//
// PCPI knows one kind of trap. An instruction that is refused, or whose access is misaligned or
// fails, gets no answer, and PicoRV32 then takes it for an illegal one.
module kt_xcrypto_pcpi
  import kt_coprocessor_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic  pcpi_valid_i,
    input  word_t pcpi_insn_i,
    input  word_t pcpi_rs1_i,
    input  word_t pcpi_rs2_i,
    output logic  pcpi_wr_o,
    output word_t pcpi_rd_o,
    output logic  pcpi_wait_o,
    output logic  pcpi_ready_o,

    output kt_mem_pkg::mem_req_t mem_req_o,
    input  kt_mem_pkg::mem_rsp_t mem_rsp_i,

    output random_req_t random_req_o,
    input  random_rsp_t random_rsp_i
);
  offer_t offer;
  step_t step;
  answer_t answer;
  logic waiting_q, last_q, refused_q, accesses, misaligned;
  logic [1:0] byte_q;

  kt_xcrypto xcrypto (
      .clk_i,
      .rst_ni,
      .offer_i(offer),
      .step_o(step),
      .answer_i(answer),
      .random_req_o,
      .random_rsp_i
  );

  // XCrypto ignores the bytes above those that it asked for.
  assign answer.valid = waiting_q && mem_rsp_i.valid && !mem_rsp_i.error;
  assign answer.cancel = refused_q;
  assign answer.data = mem_rsp_i.data >> 8 * byte_q;

  assign offer.valid = pcpi_valid_i && !refused_q && (!waiting_q || answer.valid && !last_q);
  assign offer.machine = 1'b1;
  assign {offer.instruction, offer.rs1, offer.rs2} = {pcpi_insn_i, pcpi_rs1_i, pcpi_rs2_i};

  assign accesses = step.access.load || step.access.store;
  assign misaligned = is_misaligned(step.access);
  assign mem_req_o = to_memory(step.access, accesses && !misaligned, 1'b1);

  // An instruction ends only after its last access, which PicoRV32's own must not overtake.
  assign pcpi_ready_o = step.accepted && step.done && !accesses || answer.valid && last_q;
  assign pcpi_wait_o = step.accepted || waiting_q;
  assign pcpi_wr_o = step.writes_rd;
  assign pcpi_rd_o = step.result;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {waiting_q, last_q, refused_q, byte_q} <= '0;
    end else begin
      waiting_q <= mem_req_o.valid || waiting_q && !mem_rsp_i.valid;
      if (accesses) {last_q, byte_q} <= {step.done, step.access.address[1:0]};
      if (!pcpi_valid_i) refused_q <= 1'b0;
      else if (offer.valid) refused_q <= !step.accepted || accesses && misaligned;
      else if (waiting_q && mem_rsp_i.valid) refused_q <= mem_rsp_i.error;
    end
  end
endmodule
