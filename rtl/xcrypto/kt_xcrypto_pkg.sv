// What the parts of XCrypto share. docs/xcrypto.md describes the whole.
package kt_xcrypto_pkg;
  import kt_xcrypto_encodings_pkg::*;

  typedef logic [31:0] word_t;
  typedef word_t [15:0] registers_t;
  typedef logic [2:0] width_t;  // The lanes have 2^width bits, from 2 to 32.

  localparam width_t WholeWord = 3'd5;

  typedef struct packed {
    logic valid;  // Until the answer is done.
    logic stirs;  // Mix `word` into the generator.
    word_t word;
  } random_req_t;

  typedef struct packed {
    logic done;
    logic good;  // With done. Otherwise the generator has failed or refused.
    word_t word;
  } random_rsp_t;

  // The bytes of a register that an access moves.
  typedef struct packed {
    logic [1:0] size;  // 2^size bytes.
    logic [1:0] first;
  } part_t;

  function automatic logic [3:0] crd(word_t instruction);
    return instruction[10:7];
  endfunction

  function automatic logic [3:0] crs1(word_t instruction);
    return instruction[18:15];
  endfunction

  function automatic logic [3:0] crs2(word_t instruction);
    return instruction[23:20];
  endfunction

  function automatic logic [3:0] crs3(word_t instruction);
    return instruction[27:24];
  endfunction

  function automatic logic is_load(word_t instruction);
    return instruction inside {LdBu, LdHu, LdW, LdrBu, LdrHu, LdrW, GatherB, GatherH};
  endfunction

  function automatic logic is_store(word_t instruction);
    return instruction inside {StB, StH, StW, StrB, StrH, StrW, ScatterB, ScatterH};
  endfunction

  function automatic logic is_scattered(word_t instruction);
    return instruction inside {GatherB, GatherH, ScatterB, ScatterH};
  endfunction

  // A scatter or a gather has several accesses, which `index` counts from zero.
  function automatic part_t part(word_t instruction, logic [1:0] index);
    unique case (instruction) inside
      LdBu: return '{2'd0, {instruction[11], instruction[20]}};
      StB: return '{2'd0, {instruction[11], instruction[24]}};
      LdHu, StH: return '{2'd1, {instruction[11], 1'b0}};
      LdrBu, StrB: return '{2'd0, instruction[31:30]};
      LdrHu, StrH: return '{2'd1, {|instruction[31:30], 1'b0}};
      GatherB, ScatterB: return '{2'd0, index};
      GatherH, ScatterH: return '{2'd1, {index[0], 1'b0}};
      default: return '{2'd2, 2'd0};
    endcase
  endfunction

  // `word`, with the low bytes of `data` in that part of it.
  function automatic word_t merge(word_t word, part_t into, word_t data);
    case (into.size)
      2'd0: word[8*into.first+:8] = data[7:0];
      2'd1: word[16*into.first[1]+:16] = data[15:0];
      default: word = data;
    endcase
    return word;
  endfunction
endpackage
