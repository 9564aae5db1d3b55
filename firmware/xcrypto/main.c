// Runs XCrypto's benchmarks in one implementation: VIA is c, zkn or xcrypto, and INPUT is 128
// bytes. A line has a name, the kernel's address, cycles, instructions, and the result in
// hexadecimal.
#include <stdio.h>
#include <string.h>

#include "kernels.h"
#include "kt_soc.h"

#define PASTE(a, b, c) a##b##c
#define NAME(a, b, c) PASTE(a, b, c)
#define KERNEL(name) NAME(kt_, VIA, _##name)

static const union {
  uint8_t bytes[128];
  uint32_t words[32];
} kInput = {{INPUT}};

static uint32_t cycles, instructions;

#define TIME(call)                                                             \
  do {                                                                         \
    const uint32_t retired = KT_CSR_READ(instret), began = KT_CSR_READ(cycle); \
    call;                                                                      \
    const uint32_t ended = KT_CSR_READ(cycle);                                 \
    instructions = KT_CSR_READ(instret) - retired;                             \
    cycles = ended - began;                                                    \
  } while (0)

#define REPORT(name, kernel, result, bytes) report(name, (uintptr_t)(kernel), result, bytes)

static void report(const char *name, unsigned kernel, const void *result, size_t bytes) {
  printf("%s %u %u %u ", name, kernel, cycles, instructions);
  for (size_t i = 0; i < bytes; i++) printf("%02x", ((const uint8_t *)result)[i]);
  putchar('\n');
}

static void aes(const kt_aes_kernel_t *kernel) {
  static kt_aes_software_key_t key;
  uint32_t output[4];
  kt_aes_software_key(&key, kernel, KT_PURPOSE_AES_ECB, kInput.bytes + 16, 16);
  TIME(kernel->encrypt(&key.data, kInput.words, output));
  REPORT("aes128-encrypt", kernel->encrypt, output, 16);
  TIME(kernel->decrypt(&key.data, output, output));
  REPORT("aes128-decrypt", kernel->decrypt, output, 16);

#ifdef VIA_xcrypto
  static _Alignas(4) gather_key_t tables;
  kt_gather_key(&tables, &key.data, false);
  TIME(kt_gather_encrypt(&tables, kInput.bytes, output));
  REPORT("aes128-gather-encrypt", kt_gather_encrypt, output, 16);
  kt_gather_key(&tables, &key.data, true);
  TIME(kt_gather_decrypt(&tables, output, output));
  REPORT("aes128-gather-decrypt", kt_gather_decrypt, output, 16);
#endif
}

static void hashes(const kt_hash_kernel_t *kernel) {
  uint8_t digest[32];
  TIME(kt_hash_software(kernel, KT_HASH_SHA256, kInput.bytes, 128, digest, 32));
  REPORT("sha256-128", kernel->sha256, digest, 32);
  TIME(kt_hash_software(kernel, KT_HASH_SHA256, kInput.bytes, 32, digest, 32));
  REPORT("sha256-32", kernel->sha256, digest, 32);

  // SHAKE128 of the input. Its second block depends on every lane of the first.
  uint64_t lanes[25] = {[16] = 0x1f, [20] = 1ull << 63};
  memcpy(lanes, kInput.bytes, 128);
  kernel->keccak(lanes);
  TIME(kernel->keccak(lanes));
  REPORT("keccak1600-round", kernel->keccak, lanes, 32);
}

#ifndef VIA_zkn
static void arithmetic(const char *name, arithmetic_t *kernel, size_t words) {
  uint32_t result[16];
  TIME(kernel(result, kInput.words, kInput.words + 8));
  REPORT(name, kernel, result, 4 * words);
}

// Keccak-p[400] and PRINCE take their designers' test vectors.
static void others(void) {
  uint16_t lanes[25] = {0};
  TIME(KERNEL(keccak400)(lanes));
  REPORT("keccak400-round", KERNEL(keccak400), lanes, sizeof lanes);

  uint64_t blocks[2] = {KERNEL(prince)(0, ~0ull, 0)};
  TIME(blocks[1] = KERNEL(prince)(0x0123456789abcdef, 0, 0xfedcba9876543210));
  REPORT("prince", KERNEL(prince), blocks, sizeof blocks);

  arithmetic("add256", KERNEL(add256), 9);
  arithmetic("sub256", KERNEL(subtract256), 9);
  arithmetic("mul256", KERNEL(multiply256), 16);
}
#endif

int main(void) {
  kt_hash_software_prepare();
  aes(&NAME(kt_aes_in_, VIA, ));
  hashes(&NAME(kt_hash_in_, VIA, ));
#ifndef VIA_zkn
  others();
#endif
}
