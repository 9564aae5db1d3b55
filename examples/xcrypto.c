// XCrypto from C, on a stock compiler: an S-box, a gather, a long product and a random word.
//
//   keytile run examples/xcrypto.c
#include <stdint.h>
#include <stdio.h>

#include "kt_xcrypto.h"

// The compiler knows nothing of c0 to c15, so each statement moves its own values in and out.
static uint32_t substitute(uint32_t column) {
  __asm__("xc.gpr2xcr c0, %0; xc.aessub.enc c0, c0, c0; xc.xcr2gpr %0, c0" : "+r"(column));
  return column;
}

static uint32_t gather(const char *bytes, uint32_t offsets) {
  __asm__("xc.gpr2xcr c0, %0; xc.gather.b c1, c0, %1; xc.xcr2gpr %0, c1"
          : "+&r"(offsets)
          : "r"(bytes)
          : "memory");
  return offsets;
}

int main(void) {
  printf("S-box of 53 02 01 00: %08x\n", substitute(0x53020100));

  const uint32_t letters[2] = {gather("keytile", 0x06050403)};
  printf("Bytes 3 to 6 of \"keytile\": %s\n", (const char *)letters);

  uint32_t words[3] = {0xffffffff, 0xffffffff, 5};
  __asm__ volatile(
      "xc.ld.w c2, 0, %0; xc.ld.w c3, 4, %0; xc.ld.w c4, 8, %0;"
      "xc.mmul.3 c0, c2, c3, c4;"
      "xc.st.w c0, 0, %0; xc.st.w c1, 4, %0"
      :
      : "r"(words)
      : "memory");
  printf("ffffffff * ffffffff + 5: %08x%08x\n", words[1], words[0]);

  uint32_t healthy, random;
  __asm__ volatile("xc.rngtest %0" : "=r"(healthy));
  if (!healthy) return 1;
  __asm__ volatile("xc.rngsamp c0; xc.xcr2gpr %0, c0; xc.init" : "=r"(random));
  printf("Random: %08x\n", random);
}
