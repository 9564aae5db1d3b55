// What each of XCrypto's instructions means, stated bit by bit and apart from the RTL, with which
// it shares only the patterns of the encodings, and what kt_xcrypto_part_checks proves.
package kt_xcrypto_meaning_pkg;
  import kt_xcrypto_encodings_pkg::*;

  typedef logic [31:0] word_t;
  typedef word_t [15:0] registers_t;

  // An instruction, and what it finds outside XCrypto.
  typedef struct packed {
    word_t instruction, rs1, rs2;
    logic [3:0][31:0] loaded;  // By access.
    logic random_good;
    word_t random;
  } world_t;

  typedef struct packed {
    logic [2:0] count;
    logic load;
    logic [1:0] size;
    word_t [3:0] address, data;
  } accesses_t;

  function automatic logic is_packed(word_t i);
    return i inside {Padd, Psub, PmulL, PmulH, PclmulL, PclmulH, Psll, Psrl, Prot, PsllI, PsrlI,
                     ProtI};
  endfunction

  function automatic logic legal(word_t i);
    if (is_packed(i) && !(i[31:29] inside {1, 2, 3, 4, 5})) return 1'b0;
    if (i inside {Ext, Ins} && 7'(i[31:27]) + 7'(i[26:22]) + 7'd1 > 32) return 1'b0;
    if (i inside {LdrHu, StrH} && i[31:30] == 3) return 1'b0;
    return recognize(i) != 0;
  endfunction

  // The byte of the register at which a single access starts.
  function automatic logic [1:0] first_byte(word_t i);
    unique case (i) inside
      LdBu: return {i[11], i[20]};
      StB: return {i[11], i[24]};
      LdHu, StH: return i[11] ? 2 : 0;
      LdrBu, StrB: return i[31:30];
      LdrHu, StrH: return i[31:30] == 0 ? 0 : 2;
      default: return 0;
    endcase
  endfunction

  function automatic accesses_t accesses(world_t world, registers_t x);
    word_t i = world.instruction, b = x[i[23:20]], d = x[i[10:7]];
    accesses_t all = '{count: 1, size: 2, default: '0};
    all.load = i inside {LdBu, LdHu, LdW, LdrBu, LdrHu, LdrW, GatherB, GatherH};
    if (i inside {LdBu, LdrBu, StB, StrB, GatherB, ScatterB}) all.size = 0;
    if (i inside {LdHu, LdrHu, StH, StrH, GatherH, ScatterH}) all.size = 1;
    all.data[0] = (i inside {StB, StH, StW} ? b : d) >> {first_byte(i), 3'b0};
    unique case (i) inside
      LdBu, LdHu, LdW: all.address[0] = world.rs1 + {{21{i[31]}}, i[31:21]};
      StB, StH, StW: all.address[0] = world.rs1 + {{21{i[31]}}, i[31:25], i[10:7]};
      LdrBu, LdrHu, LdrW, StrB, StrH, StrW: all.address[0] = world.rs1 + world.rs2;
      GatherB, ScatterB: begin
        all.count = 4;
        for (int n = 0; n < 4; n++) all.address[n] = world.rs1 + 32'(b[8*n+:8]);
        for (int n = 0; n < 4; n++) all.data[n] = d >> 8 * n;
      end
      GatherH, ScatterH: begin
        all.count = 2;
        for (int n = 0; n < 2; n++) all.address[n] = world.rs1 + 32'(b[16*n+:16]);
        all.data[1] = d >> 16;
        // No access may come before a misaligned one, which traps.
        if (!all.address[0][0] && all.address[1][0]) all.address[0] = all.address[1];
      end
      default: all.count = 0;
    endcase
    return all;
  endfunction

  function automatic word_t lane_index(logic [7:0] x, logic [7:0] y, logic [1:0] shift);
    return 32'(8'(x % 8'd5 + 8'd5 * (y % 8'd5))) << shift;
  endfunction

  // Whether rd is written, and with what.
  function automatic logic [32:0] rd(world_t world, registers_t r);
    word_t i = world.instruction, b = r[i[23:20]], c = r[i[27:24]];
    logic [7:0] x = 8'(world.rs1[4:0]), y = 8'(world.rs2[4:0]);
    unique case (i) inside
      Xcr2Gpr: return {1'b1, r[i[18:15]]};
      Rngtest: return {1'b1, 31'b0, world.random_good};
      Mequ: return {1'b1, 31'b0, world.rs1[0] ? b == c : 1'b0};
      Mlte: return {1'b1, 31'b0, world.rs1[0] ? b <= c : b < c};
      Mgte: return {1'b1, 31'b0, world.rs1[0] ? b >= c : b > c};
      Sha3Xy: return {1'b1, lane_index(x, y, i[31:30])};
      Sha3X1: return {1'b1, lane_index(x + 8'd1, y, i[31:30])};
      Sha3X2: return {1'b1, lane_index(x + 8'd2, y, i[31:30])};
      Sha3X4: return {1'b1, lane_index(x + 8'd4, y, i[31:30])};
      Sha3Yx: return {1'b1, lane_index(y, 8'd2 * x + 8'd3 * y, i[31:30])};
      default: return '0;
    endcase
  endfunction

  // FIPS 197, 4.2.
  function automatic logic [7:0] times(logic [7:0] a, logic [7:0] b);
    logic [14:0] product = '0;
    for (int n = 0; n < 8; n++) product ^= 15'(a & {8{b[n]}}) << n;
    for (int n = 14; n >= 8; n--) product ^= (15'h11b & {15{product[n]}}) << n - 8;
    return product[7:0];
  endfunction

  // FIPS 197, 5.1.1 and 5.3.2. The reciprocal is the 254th power.
  function automatic logic [7:0] s_box(logic [7:0] b, logic inverse);
    logic [7:0] power = b, reciprocal = 8'h01, mapped;
    for (int n = 0; n < 8; n++) mapped[n] = b[(n+2)%8] ^ b[(n+5)%8] ^ b[(n+7)%8];
    if (inverse) power = mapped ^ 8'h05;
    for (int n = 1; n < 8; n++) begin
      power = times(power, power);
      reciprocal = times(reciprocal, power);
    end
    for (int n = 0; n < 8; n++) mapped[n] = ^({reciprocal, reciprocal} >> n & 16'hf1);
    return inverse ? reciprocal : mapped ^ 8'h63;
  endfunction

  // FIPS 197, 5.1.3 and 5.3.3.
  function automatic word_t mixed(logic [3:0][7:0] column, logic [3:0][7:0] factors);
    logic [3:0][7:0] sums = '0;
    for (int n = 0; n < 16; n++) sums[n/4] ^= times(column[(n/4+n)%4], factors[n%4]);
    return sums;
  endfunction

  function automatic word_t permuted(word_t word, word_t mask, int layer);
    word_t next;
    int span = 2 << layer;
    for (int n = 0; n < 32; n++) next[n] = mask[n] ? word[n] : word[(n+span/2)%span+n/span*span];
    return next;
  endfunction

  // XCrypto's registers afterwards. `product` is what kt_xcrypto_multiplier makes of the operands,
  // and `lanes` what kt_xcrypto_lanes_meaning does.
  function automatic registers_t after(world_t world, registers_t x, logic [63:0] product,
                                       word_t lanes);
    word_t i = world.instruction, a = x[i[18:15]], b = x[i[23:20]], c = x[i[27:24]], d = x[i[10:7]];
    word_t t = d, bytes = {b[31:24], a[23:16], b[15:8], a[7:0]};
    logic [63:0] pair = {x[{i[9:7], 1'b1}], x[{i[9:7], 1'b0}]}, both = {c, b};
    logic [4:0] cs = i[31:27], cl = i[26:22];
    logic [1:0] at = first_byte(i);

    if (i inside {LdBu, LdrBu, LdHu, LdrHu} && at == 0) t = '0;
    unique case (i) inside
      Init: return '0;
      Gpr2Xcr: t = world.rs1;
      CmovT: if (b != 0) t = a;
      CmovF: if (b == 0) t = a;
      LdBu, LdrBu: t[8*at+:8] = world.loaded[0][7:0];
      LdHu, LdrHu: t[16*at[1]+:16] = world.loaded[0][15:0];
      LdW, LdrW: t = world.loaded[0];
      Rngsamp: t = world.random;
      GatherB: for (int n = 0; n < 4; n++) t[8*n+:8] = world.loaded[n][7:0];
      GatherH: t = {world.loaded[1][15:0], world.loaded[0][15:0]};
      LdLiu: t[15:0] = {i[31:21], i[19:15]};
      LdHiu: t[31:16] = {i[31:21], i[19:15]};
      Bop: for (int n = 0; n < 32; n++) t[n] = i[{2'b11, d[n], a[n], b[n]}];
      Lut: for (int n = 0; n < 32; n += 4) t[n+:4] = both[{a[n+:4], 2'b0}+:4];
      Ext: for (int n = 0; n < 32; n++) t[n] = 5'(n) <= cl && a[cs+5'(n)];
      Ins: for (int n = 0; n < 32; n++) if (5'(n) >= cs && 5'(n) - cs <= cl) t[n] = a[5'(n)-cs];
      Bmv: t[cl] = a[cs];
      Pbit: for (int n = 0; n < 5; n++) if (cs[n]) t = permuted(t, a, n);
      Ipbit: for (int n = 0; n < 5; n++) if (cs[n]) t = permuted(t, a, 4 - n);
      Pbyte: for (int n = 0; n < 4; n++) t[8*n+:8] = a[{i[30-2*n+:2], 3'b0}+:8];
      AessubEnc, AessubEncrot, AessubDec, AessubDecrot: begin
        logic inverse = i inside {AessubDec, AessubDecrot};
        for (int n = 0; n < 32; n += 8) t[n+:8] = s_box(bytes[n+:8], inverse);
        if (i inside {AessubEncrot, AessubDecrot}) t = {t[23:0], t[31:24]};
      end
      AesmixEnc: t = mixed({b[31:16], a[15:0]}, 32'h01_01_03_02);
      AesmixDec: t = kt_aes_cipher_pkg::unmix_column({b[31:16], a[15:0]});
      default: ;
    endcase

    if (is_packed(i)) t = lanes;

    unique case (i) inside
      Madd2: pair = 64'(a) + 64'(b);
      Madd3: pair = 64'(a) + 64'(b) + 64'(c[0]);
      Msub2: pair = 64'(a) - 64'(b);
      Msub3: pair = 64'(a) - 64'(b) - 64'(c[0]);
      Macc1: pair = pair + 64'(a);
      Macc2: pair = pair + 64'(a) + 64'(b);
      Mmul3, Mclmul3: pair = product;
      Msll: pair = {b, a} << c;
      Msrl: pair = {b, a} >> c;
      MsllI: pair = {b, a} << i[29:24];
      MsrlI: pair = {b, a} >> i[29:24];
      default: begin
        x[i[10:7]] = t;
        return x;
      end
    endcase
    {x[{i[9:7], 1'b1}], x[{i[9:7], 1'b0}]} = pair;
    return x;
  endfunction

  // What the multiplier must be given: the width, whether it is carry-less, and three operands.
  function automatic logic [99:0] factors(word_t i, registers_t x);
    logic carryless = i inside {PclmulL, PclmulH, Mclmul3};
    if (is_packed(i)) return {i[31:29], carryless, x[i[18:15]], x[i[23:20]], 32'b0};
    return {3'd5, carryless, x[i[18:15]], x[i[23:20]], x[i[27:24]]};
  endfunction
endpackage
