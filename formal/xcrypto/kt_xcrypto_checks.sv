// XCrypto under any core that keeps to the port's rules: any instructions, any stalls, any faults.
//
// A step is judged a cycle later, when the registers have all that earlier instructions wrote.
// No bit of wrong_o may ever rise. Each instruction has one, in the order of the table of encodings.
// The last is for everything else, and for `astray`. While that has been low, three cycles from any
// state show all that a bit depends on.
module kt_xcrypto_checks
  import kt_coprocessor_pkg::*;
  import kt_xcrypto_encodings_pkg::*;
  import kt_xcrypto_meaning_pkg::*;
(
    input logic clk_i,

    input offer_t                      any_offer_i,
    input answer_t                     any_answer_i,
    input kt_xcrypto_pkg::random_rsp_t random_rsp_i,

    output logic [Instructions:0] wrong_o
);
  offer_t offer, offer_q;
  step_t step, step_q;
  answer_t answer;
  kt_xcrypto_pkg::random_req_t random_req, random_req_q;
  kt_xcrypto_pkg::random_rsp_t random_rsp_q;
  logic
      rst_n,
      continued_q,
      stepped_q,
      allowed_q,
      unhindered_q,
      begun_q,
      waiting_q,
      misaligned_q,
      accesses_now;
  logic [2:0] count_q;  // The accesses of offer_q so far.
  logic [3:0][31:0] loaded, loaded_q;
  registers_t registers;

  kt_reset reset (
      .clk_i,
      .rst_no(rst_n)
  );

  kt_xcrypto dut (
      .clk_i,
      .rst_ni(rst_n),
      .offer_i(offer),
      .step_o(step),
      .answer_i(answer),
      .random_req_o(random_req),
      .random_rsp_i
  );

  assign registers = dut.registers_q;
  assign accesses_now = step.access.load || step.access.store;

  // The core. It may trap whenever no instruction is under way, and at any access.
  always_comb begin
    answer = any_answer_i;
    answer.cancel &= waiting_q || !begun_q;
    answer.valid &= waiting_q && !misaligned_q && !answer.cancel;
    offer = begun_q ? offer_q : any_offer_i;
    offer.valid = rst_n && any_offer_i.valid && !answer.cancel && (!waiting_q || answer.valid);
    loaded = loaded_q;
    if (answer.valid) loaded[2'(count_q-3'd1)] = answer.data;
  end

  always_ff @(posedge clk_i) begin
    {stepped_q, step_q, random_req_q, loaded_q} <= {offer.valid, step, random_req, loaded};
    random_rsp_q <= random_rsp_i;
    if (answer.valid || answer.cancel) waiting_q <= 1'b0;
    if (answer.cancel || !rst_n) {begun_q, waiting_q} <= '0;
    if (offer.valid) begin
      offer_q <= offer;
      allowed_q <= dut.csr.status_q.xs != 0 && (offer.machine || dut.csr.status_q.u);
      unhindered_q <= !dut.pending_q;
      continued_q <= dut.steps_q != 0;
      begun_q <= step.accepted && !step.done;
      {waiting_q, misaligned_q} <= {accesses_now, is_misaligned(step.access)};
      count_q <= (begun_q ? count_q : '0) + 3'(accesses_now);
    end
  end

  world_t world;
  accesses_t wanted;
  word_t i, lanes;
  logic [63:0] product;
  logic ours, random, permitted, commits, bad_step, bad_factors, astray, clears_q, judged_q;
  logic [1:0] astray_q;
  logic [Instructions:0] blamed, blamed_q;
  registers_t expected_q;

  assign i = offer_q.instruction;
  assign world = '{i, offer_q.rs1, offer_q.rs2, loaded, random_rsp_q.good, random_rsp_q.word};
  assign wanted = accesses(world, registers);
  assign ours = offer_q.instruction.opcode == kt_cpu_pkg::OpcodeCustom1;
  assign random = i inside {Rngtest, Rngseed, Rngsamp};
  assign permitted = allowed_q && legal(i);

  assign product = dut.execute.multiplier.product_o;

  kt_xcrypto_lanes_meaning lanes_meaning (
      .instruction_i(i),
      .a_i(registers[i[18:15]]),
      .b_i(registers[i[23:20]]),
      .product_i(product),
      .result_o(lanes)
  );

  function automatic logic is_right(access_t access);
    logic [1:0] n = 2'(count_q - 3'd1);
    word_t moved = wanted.size == 2 ? '1 : wanted.size == 1 ? 32'hffff : 32'hff;
    return {access.load, access.store, access.size} == {wanted.load, !wanted.load, wanted.size} &&
        access.address == wanted.address[n] && count_q <= wanted.count &&
        (wanted.load || (access.data & moved) == (wanted.data[n] & moved));
  endfunction

  always_comb begin
    logic fails;
    logic [32:0] result;
    fails = random && step_q.done && !random_rsp_q.good && !(i ==? Rngtest);
    result = rd(world, registers);
    bad_step = step_q.accepted != (permitted && !fails);
    if (step_q.access.load || step_q.access.store) begin
      bad_step |= !permitted || !is_right(step_q.access);
    end
    if (step_q.accepted && step_q.done) begin
      bad_step |= count_q != wanted.count || step_q.writes_rd != result[32];
      bad_step |= result[32] && step_q.result != result[31:0];
      bad_step |= random && !(random_req_q.valid && random_rsp_q.done);
    end
    if (random_req_q.valid) begin
      bad_step |= !permitted || !random || random_req_q.stirs != (i ==? Rngseed);
      bad_step |= random_req_q.word != (random_req_q.stirs ? registers[i[18:15]] : '0);
    end

    // Only the generator, and the instruction before, may cost a step.
    if (permitted && unhindered_q && !random) begin
      bad_step |= step_q.done != (count_q == wanted.count);
      bad_step |= count_q == 0 && wanted.count != 0 && (wanted.count == 1 || continued_q);
      bad_step |= continued_q && !waiting_q;
    end
    if (!ours) begin
      bad_step = random_req_q.valid || step_q.access != 0;
      bad_step |= step_q != 0 && offer_q.instruction.opcode != kt_cpu_pkg::OpcodeSystem;
    end
  end

  // An instruction takes effect after its last step, or with the answer to that step's access.
  assign commits = ours && (waiting_q ? answer.valid && !begun_q :
      stepped_q && step_q.accepted && step_q.done);
  assign bad_factors = commits && i inside {PmulL, PmulH, PclmulL, PclmulH, Mmul3, Mclmul3} &&
      factors(
      i, registers
  ) != {dut.execute.multiplier.width_i, dut.execute.multiplier.carryless_i,
        dut.execute.multiplier.a_i, dut.execute.multiplier.b_i, dut.execute.multiplier.addend_i};
  assign blamed = {recognize(i) == 0, recognize(i)};

  // How XCrypto's own state follows from the core's, which is all that the proofs carry over time.
  function automatic logic holds_lanes();
    word_t offsets = registers[i[23:20]];
    logic [2:0] answered = count_q - 3'(waiting_q);
    logic right = 1'b1;
    if (wanted.size == 1 && wanted.address[0][0] != (world.rs1[0] ^ offsets[0])) begin
      offsets[15:0] = offsets[31:16];
    end
    for (int n = 0; n < 4; n++) begin
      logic [2:0] access = wanted.size == 1 ? 3'(n / 2) : 3'(n);
      logic [7:0] data = wanted.size == 1 ? loaded_q[n/2][8*(n%2)+:8] : loaded_q[n][7:0];
      right &= dut.data_q[8*n+:8] == (access < answered ? data : offsets[8*n+:8]);
    end
    return right;
  endfunction

  always_comb begin
    logic scattering, loading;
    scattering = dut.steps_q != 0;
    loading = waiting_q && !begun_q && wanted.load;
    astray = waiting_q && !(ours && permitted && count_q != 0 && (scattering || !begun_q));
    astray |= waiting_q && !begun_q && count_q != wanted.count;
    astray |= begun_q && count_q != (scattering ? dut.steps_q - 3'd1 : '0);
    astray |= scattering && !(begun_q && wanted.count > 1 && dut.steps_q <= wanted.count);
    astray |= scattering && (dut.pending_q || !dut.csr.status_q.u && !offer_q.machine);
    astray |= scattering && dut.csr.status_q.xs == 0;
    astray |= (scattering || loading) && dut.instruction_q != i;
    astray |= (scattering || loading && wanted.count > 1) && !holds_lanes();
    astray |= clears_q && !(dut.pending_q && dut.instruction_q == Init && !waiting_q && !begun_q);
    astray |= !clears_q && (waiting_q || !stepped_q) && dut.pending_q != loading;
    astray |= dut.pending_q && dut.loading && !loading;
    astray &= rst_n;
  end

  always_ff @(posedge clk_i) begin
    clears_q <= !rst_n || dut.resets;  // Reset, and switching XCrypto on, clear the registers.
    judged_q <= rst_n;
    astray_q <= {astray_q[0], astray};
    blamed_q <= commits ? blamed : 1 << Instructions;
    expected_q <= commits ? after(world, registers, product, lanes) : registers;
    if (clears_q) expected_q <= '0;
  end

  always_comb begin
    wrong_o = '0;
    if (stepped_q && bad_step || bad_factors) wrong_o |= blamed;
    if (judged_q && registers != expected_q) wrong_o |= blamed_q;
    if (astray) wrong_o = 1 << Instructions;
    if (astray_q != 0 || !rst_n) wrong_o = '0;
  end
endmodule
