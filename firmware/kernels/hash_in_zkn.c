// The block functions of SHA-2 with Zknh, and of SHA-3 with Zbkb.
#include <riscv_bitmanip.h>
#include <riscv_crypto.h>

#include "sha2_rounds.h"

#define ROLLED _Pragma("GCC unroll 1")

#define SUM0_sha256 __riscv_sha256sum0
#define SUM1_sha256 __riscv_sha256sum1
#define SIGMA0_sha256 __riscv_sha256sig0
#define SIGMA1_sha256 __riscv_sha256sig1

// An instruction gives one half of the result, and takes that half of the operand first.
#define HALVES(high, low, x) ((uint64_t)high((x) >> 32, x) << 32 | low(x, (x) >> 32))
#define SUM0_sha512(x) HALVES(__riscv_sha512sum0r, __riscv_sha512sum0r, x)
#define SUM1_sha512(x) HALVES(__riscv_sha512sum1r, __riscv_sha512sum1r, x)
#define SIGMA0_sha512(x) HALVES(__riscv_sha512sig0h, __riscv_sha512sig0l, x)
#define SIGMA1_sha512(x) HALVES(__riscv_sha512sig1h, __riscv_sha512sig1l, x)

COMPRESSION(sha256, uint32_t, 64, 64)
COMPRESSION(sha512, uint64_t, 80, 16)

// With every round unrolled, a copy of the block can stay in registers.
static void sha256_in_registers(uint32_t state[8], uint32_t block[16]) {
  uint32_t w[16];
  UNROLLED for (int i = 0; i < 16; i++) w[i] = block[i];
  sha256(state, w);
}

KT_INLINE kt_lane_t interleave(uint64_t lane) {
  const uint32_t low = __riscv_unzip_32(lane), high = __riscv_unzip_32(lane >> 32);
  return (kt_lane_t){(low & 0xffff) | high << 16, low >> 16 | high >> 16 << 16};
}

KT_INLINE uint64_t deinterleave(kt_lane_t lane) {
  const uint32_t even = lane.even, odd = lane.odd;
  const uint32_t low = (even & 0xffff) | odd << 16, high = even >> 16 | odd >> 16 << 16;
  return (uint64_t)__riscv_zip_32(high) << 32 | __riscv_zip_32(low);
}

// In keccak_rounds.S. The state is in states[0] before and after.
void kt_keccak_rounds(kt_lane_t states[2][25], const kt_lane_t constants[24]);

static void keccak(uint64_t lanes[25]) {
  kt_lane_t states[2][25];
  ROLLED for (int i = 0; i < 25; i++) states[0][i] = interleave(lanes[i]);
  kt_keccak_rounds(states, kt_hash_constants.keccak_interleaved);
  ROLLED for (int i = 0; i < 25; i++) lanes[i] = deinterleave(states[0][i]);
}

const kt_hash_kernel_t kt_hash_in_zkn = {sha256_in_registers, sha512, keccak};
