// The kernels that the assembly files for XCrypto make up.
#include <stddef.h>

#include "kt_aes_software.h"
#include "kt_hash_software.h"

_Static_assert(offsetof(kt_aes_schedule_t, inverse) == 244, "as in aes_in_xcrypto.S");
_Static_assert(offsetof(kt_hash_constants_t, sha256) == 0, "as in sha256_in_xcrypto.S");
_Static_assert(offsetof(kt_hash_constants_t, keccak) == 1024, "as in keccak_in_xcrypto.S");

uint32_t kt_xcrypto_sub_word(uint32_t word), kt_xcrypto_unmix_column(uint32_t word);
kt_aes_block_t kt_xcrypto_aes_encrypt, kt_xcrypto_aes_decrypt;
void kt_xcrypto_sha256(uint32_t state[8], uint32_t block[16]);
void kt_xcrypto_keccak1600(uint64_t lanes[25]);

const kt_aes_kernel_t kt_aes_in_xcrypto = {kt_xcrypto_sub_word, kt_xcrypto_unmix_column,
                                           kt_xcrypto_aes_encrypt, kt_xcrypto_aes_decrypt};

const kt_hash_kernel_t kt_hash_in_xcrypto = {kt_xcrypto_sha256, NULL, kt_xcrypto_keccak1600};
