// AES-128 with XCrypto's general instructions. A register holds a row of the state, so ShiftRows is
// three rotations, and a gather looks up a row at once. Behind a cache, its timing leaks the key.
#include "xcrypto.inc"

#define KEY a0
#define BOX a3
#define LAST a4
#define COLUMNS c15  // Where a row's bytes are in a block.

// Gathers or scatters c0 to c3.
.macro block operation, base
  .irp row, 0, 1, 2, 3
  \operation c\row, COLUMNS, \base
  addi \base, \base, 1
  .endr
.endm

.macro add_key
  words xc.ld.w, 0, KEY, c4, c5, c6, c7
  xor2 c0, c0, c4
  xor2 c1, c1, c5
  xor2 c2, c2, c6
  xor2 c3, c3, c7
.endm

// Into c1 to c3. It also moves on to the next key.
.macro shift_rows step, second, third, fourth
  xc.prot.i w, c1, \second, \step
  xc.prot.i w, c2, \third, 16
  xc.prot.i w, c3, \fourth, (32 - \step)
  addi KEY, KEY, 16
.endm

.macro look_up table, first, second, third, fourth
  xc.gather.b \first, c0, \table
  xc.gather.b \second, c1, \table
  xc.gather.b \third, c2, \table
  xc.gather.b \fourth, c3, \table
.endm

// A row is twice itself, three times the next, and the other two.
.macro mix_row row, twice, twice_next, next, third, fourth
  xor3 \row, \twice, \twice_next
  xor3 \row, \next, \third
  xor2 \row, \row, \fourth
.endm

.macro forward_round
  look_up BOX, c4, c5, c6, c7
  look_up t0, c8, c9, c10, c11
  words xc.ld.w, 0, KEY, c0, c1, c2, c3
  mix_row c0, c8, c9, c5, c6, c7
  mix_row c1, c9, c10, c6, c7, c4
  mix_row c2, c10, c11, c7, c4, c5
  mix_row c3, c11, c8, c4, c5, c6
  shift_rows 8, c1, c2, c3
.endm

.macro unmix_row sum, row, next, third, fourth
  xc.gather.b c8, \row, t0
  xc.gather.b c9, \next, t1
  xc.gather.b c10, \third, t2
  xc.gather.b c11, \fourth, t3
  xor3 \sum, c8, c9
  xor3 \sum, c10, c11
.endm

.macro inverse_round
  words xc.ld.w, 0, KEY, c4, c5, c6, c7
  unmix_row c4, c0, c1, c2, c3
  unmix_row c5, c1, c2, c3, c0
  unmix_row c6, c2, c3, c0, c1
  unmix_row c7, c3, c0, c1, c2
  copy c0, c4
  shift_rows 24, c5, c6, c7
.endm

// A gather_block_t. t0 to t3 are the tables in `mixed`.
.macro cipher name, step, round, tables
function \name
  addi LAST, KEY, 160
  addi BOX, KEY, 176
  .irpc i, \tables
  addi t\i, BOX, 256 * (\i + 1)
  .endr
  constant COLUMNS, 0x0c080400
  block xc.gather.b, a1
  add_key
  shift_rows \step, c1, c2, c3
1:
  \round
  bne KEY, LAST, 1b
  look_up BOX, c0, c1, c2, c3
  add_key
  block xc.scatter.b, a2
end_function \name
.endm

cipher kt_gather_encrypt, 8, forward_round, 0
cipher kt_gather_decrypt, 24, inverse_round, 0123
