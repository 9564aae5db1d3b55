// The first stage: all that the core sees of an instruction. That is its accesses, its result for
// the core's registers, and whether it is legal.
module kt_xcrypto_issue
  import kt_coprocessor_pkg::*;
  import kt_xcrypto_encodings_pkg::*;
  import kt_xcrypto_pkg::*;
(
    input  logic  valid_i,
    input  word_t instruction_i,
    input  word_t rs1_i,
    input  word_t rs2_i,
    output step_t step_o,

    input registers_t       registers_i,
    input logic             pending_i,    // They are stale, so whatever reads them here waits.
    input logic       [2:0] steps_i,
    input word_t            offsets_i,    // data_o of a scatter's or gather's first step.

    output logic  issues_o,    // The instruction goes on to the second stage.
    output logic  advances_o,  // A scatter or a gather takes a step, and not its last.
    output word_t data_o,

    output random_req_t random_req_o,
    input  random_rsp_t random_rsp_i
);
  function automatic logic is_legal(word_t i);
    logic is_packed = i inside {Padd, Psub, PmulL, PmulH, PclmulL, PclmulH} ||
        i inside {Psll, Psrl, Prot, PsllI, PsrlI, ProtI};
    if (is_packed) return i[31:29] inside {[3'd1 : WholeWord]};
    if (i inside {Ext, Ins}) return i[26:22] <= ~i[31:27];
    if (i inside {LdrHu, StrH}) return i[31:30] != 2'd3;
    return recognize(i) != 0;
  endfunction

  function automatic logic reads_registers(word_t i);
    return is_store(i) || i inside {GatherB, GatherH, Xcr2Gpr, Rngseed, Mequ, Mlte, Mgte};
  endfunction

  function automatic logic writes_rd(word_t i);
    return i inside {Xcr2Gpr, Rngtest, Mequ, Mlte, Mgte, Sha3Xy, Sha3X1, Sha3X2, Sha3X4, Sha3Yx};
  endfunction

  // The register that an instruction reads here, besides crs2.
  function automatic logic [3:0] source(word_t i);
    if (i[14]) return i[13:12] == 2'b11 ? crs3(i) : crs2(i);
    return i[25] ? crd(i) : crs1(i);
  endfunction

  // The address has far to go in the core, so single bits tell the four forms of offset apart.
  function automatic word_t offset(word_t i, logic [1:0] index);
    if (i[14]) return 32'($signed({i[31:25], i[10:7]}));
    if (i[13:12] != 0) return 32'($signed(i[31:21]));
    if (!i[27]) return rs2_i;
    return i[24] ? 32'(offsets_i[16*index[0]+:16]) : 32'(offsets_i[8*index+:8]);
  endfunction

  // If only the second half-word is misaligned it goes first, and traps before any access.
  function automatic word_t ordered(word_t i, word_t offsets);
    logic second_first = i[24] && offsets[0] == rs1_i[0] && offsets[16] != rs1_i[0];
    return second_first ? {2{offsets[31:16]}} : offsets;
  endfunction

  function automatic logic [2:0] modulo5(logic [4:0] number);
    logic [2:0] rest = '0;
    for (int n = 0; n < 32; n++) rest |= number == 5'(n) ? 3'(n % 5) : '0;
    return rest;
  endfunction

  // Where a lane of Keccak's state is (FIPS 202, 3.1.2), after a move in x or after pi.
  function automatic word_t lane_offset(word_t i);
    logic [4:0] x = 5'(modulo5(rs1_i[4:0])), y = 5'(modulo5(rs2_i[4:0]));
    logic [4:0] move = {2'b0, i ==? Sha3X4, i ==? Sha3X2, i ==? Sha3X1};
    logic [4:0] column = 5'(modulo5(x + move)), row = y;
    if (i ==? Sha3Yx) {column, row} = {y, 5'(modulo5((x + y << 1) + y))};
    return 32'(5'(column + row + (row << 2))) << i[31:30];
  endfunction

  function automatic word_t result(word_t i, word_t b, word_t other);
    logic so_far = b == other && rs1_i[0];
    unique case (i) inside
      Xcr2Gpr: return other;
      Rngtest: return 32'(random_rsp_i.good);
      Mequ: return 32'(so_far);
      Mlte: return 32'(so_far || b < other);
      Mgte: return 32'(so_far || b > other);
      default: return lane_offset(i);
    endcase
  endfunction

  always_comb begin
    word_t i, b, other;
    logic [1:0] index;
    logic goes, accesses;
    part_t moved;

    i = instruction_i;
    {b, other, index, goes, accesses, moved} = '0;
    {step_o, issues_o, advances_o, data_o, random_req_o} = '0;
    if (valid_i) begin
      b = registers_i[crs2(i)];
      other = registers_i[source(i)];
      index = steps_i[1:0] - 2'd1;
      moved = part(i, index);
      step_o.accepted = is_legal(i);
      goes = step_o.accepted && !(pending_i && reads_registers(i));
      {step_o.done, accesses} = {2{goes}};

      if (is_scattered(i)) begin
        step_o.done = steps_i == (i[24] ? 3'd2 : 3'd4);
        accesses = steps_i != 0;
        advances_o = goes && !step_o.done;
        data_o = ordered(i, b);
      end else if (i inside {Rngtest, Rngseed, Rngsamp}) begin
        random_req_o.valid = goes;
        if (goes && i ==? Rngseed) {random_req_o.stirs, random_req_o.word} = {1'b1, other};
        step_o.done = goes && random_rsp_i.done;
        step_o.accepted = !step_o.done || random_rsp_i.good || i ==? Rngtest;
        data_o = random_rsp_i.word;
      end else if (i ==? Gpr2Xcr) begin
        data_o = rs1_i;
      end

      step_o.writes_rd = step_o.done && writes_rd(i);
      step_o.result = result(i, b, other);
      step_o.access.load = accesses && is_load(i);
      step_o.access.store = accesses && is_store(i);
      step_o.access.size = moved.size;
      step_o.access.address = rs1_i + offset(i, index);
      step_o.access.data = other >> 8 * moved.first;
      issues_o = step_o.accepted && step_o.done && !(writes_rd(i) || is_store(i) || i ==? Rngseed);
    end
  end
endmodule
