// Serves the host's requests, one at a time. docs/protocol.md describes the messages.
#include "kt_mailbox_regs.h"
#include "service.h"

#define MAILBOX(name) KT_REG(kt_mailbox_regs_t, KT_MAILBOX_BASE, name)

typedef struct {
  uint32_t address, bytes, stride;
} span_t;

typedef struct {
  uint32_t header;  // The version, then the operation.
  uint32_t repeats;
  uint32_t values[kValues];
  span_t buffers[kBuffers];
} request_t;

typedef struct {
  uint32_t header;  // The version, then the error.
  uint32_t results[kResults];
  uint32_t cycles[2];
} reply_t;

static volatile union {
  request_t request;
  reply_t reply;
} *const message = (void *)(KT_MAILBOX_BASE + 0x400);

static handler_t *const kHandlers[] = {
    [KT_OPERATION_KEY_IMPORT] = key_import,
    [KT_OPERATION_KEY_EXPORT] = key_export,
    [KT_OPERATION_KEY_ERASE] = key_erase,
    [KT_OPERATION_KEY_LOCK] = key_lock,
    [KT_OPERATION_KEY_WRAP] = key_wrap,
    [KT_OPERATION_KEY_UNWRAP] = key_unwrap,
    [KT_OPERATION_KEY_DERIVE] = key_derive,
    [KT_OPERATION_KEY_GENERATE] = key_generate,
    [KT_OPERATION_AES_MESSAGE] = aes_message,
    [KT_OPERATION_AES_START] = aes_start,
    [KT_OPERATION_AES_AAD] = aes_aad,
    [KT_OPERATION_AES_UPDATE] = aes_update,
    [KT_OPERATION_AES_FINISH] = aes_finish,
    [KT_OPERATION_AES_ABORT] = aes_abort,
    [KT_OPERATION_HASH_MESSAGE] = hash_message,
    [KT_OPERATION_HMAC_MESSAGE] = hmac_message,
    [KT_OPERATION_HMAC_BYTES] = hmac_bytes,
    [KT_OPERATION_HASH_START] = hash_start,
    [KT_OPERATION_HMAC_START] = hmac_start,
    [KT_OPERATION_HASH_UPDATE] = hash_update,
    [KT_OPERATION_HASH_SQUEEZE] = hash_squeeze,
    [KT_OPERATION_HASH_FINISH] = hash_finish,
    [KT_OPERATION_HASH_ABORT] = hash_abort,
    [KT_OPERATION_RANDOM] = random_bytes,
    [KT_OPERATION_DRBG_INSTANTIATE] = drbg_instantiate,
    [KT_OPERATION_DRBG_RESEED] = drbg_reseed,
    [KT_OPERATION_DRBG_GENERATE] = drbg_generate,
    [KT_OPERATION_ENTROPY_READ] = entropy_read,
    [KT_OPERATION_ENTROPY_RESTART] = entropy_restart,
    [KT_OPERATION_ENTROPY_STATUS] = entropy_status,
    [KT_OPERATION_PUBKEY_GENERATE] = pubkey_generate,
    [KT_OPERATION_PUBKEY_PUBLIC] = pubkey_public,
    [KT_OPERATION_PUBKEY_SIGN] = pubkey_sign,
    [KT_OPERATION_PUBKEY_VERIFY] = pubkey_verify,
    [KT_OPERATION_PUBKEY_AGREE] = pubkey_agree,
    [KT_OPERATION_PUBKEY_AGREE_KEY] = pubkey_agree_key,
    [KT_OPERATION_POINT_CHECK] = point_check,
    [KT_OPERATION_POINT_ADD] = point_add,
    [KT_OPERATION_POINT_MULTIPLY] = point_multiply,
    [KT_OPERATION_ECDSA_CHOSEN] = ecdsa_chosen,
    [KT_OPERATION_ECDSA_RFC6979] = ecdsa_rfc6979,
    [KT_OPERATION_ECMQV] = ecmqv,
    [KT_OPERATION_ECIES_ENCRYPT] = ecies_encrypt,
    [KT_OPERATION_ECIES_DECRYPT] = ecies_decrypt,
    [KT_OPERATION_LATTICE_PUBLIC] = lattice_public,
    [KT_OPERATION_MLKEM_ENCAPSULATE] = mlkem_encapsulate,
    [KT_OPERATION_MLKEM_ENCAPSULATE_KEY] = mlkem_encapsulate_key,
    [KT_OPERATION_MLKEM_DECAPSULATE] = mlkem_decapsulate,
    [KT_OPERATION_MLKEM_DECAPSULATE_KEY] = mlkem_decapsulate_key,
    [KT_OPERATION_MLDSA_SIGN] = mldsa_sign,
    [KT_OPERATION_MLDSA_CHOSEN] = mldsa_chosen,
    [KT_OPERATION_MLDSA_VERIFY] = mldsa_verify,
    [KT_OPERATION_CSRAM_AES] = csram_aes,
    [KT_OPERATION_CSRAM_HASH] = csram_hash,
    [KT_OPERATION_BINARY_MULTIPLY] = binary_multiply,
    [KT_OPERATION_BINARY_AGREE] = binary_agree,
#ifdef KT_BENCH
    [KT_OPERATION_AES_SOFTWARE] = aes_software,
    [KT_OPERATION_HASH_SOFTWARE] = hash_software,
    [KT_OPERATION_AES_BLOCK] = aes_block,
    [KT_OPERATION_HASH_BLOCK] = hash_block,
    [KT_OPERATION_AES_COUPLED] = aes_coupled,
    [KT_OPERATION_HASH_COUPLED] = hash_coupled,
    [KT_OPERATION_RANDOM_COUPLED] = random_coupled,
    [KT_OPERATION_CSRAM_SEQUENCE] = csram_sequence,
#endif
};

// Whether every repeat of a buffer lies in memory that is the host's.
static bool is_the_hosts(span_t span, uint32_t repeats) {
  const uint64_t end = span.address + (uint64_t)span.stride * (repeats - 1) + span.bytes;
#ifdef KT_BENCH
  const uintptr_t shared = (uintptr_t)bench_memory;
  if (span.address >= shared && end <= shared + sizeof bench_memory) return true;
#endif
  return span.address >= KT_HOST_BASE && end <= 1ull << 32;
}

// Reads each word of the request once, so what is checked is what is used.
static kt_error_t serve(call_t *call) {
  const uint32_t header = message->request.header, operation = header >> 16;
  if ((header & 0xffff) != KT_PROTOCOL_VERSION) return KT_ERROR_VERSION;
  handler_t *handler = operation < sizeof kHandlers / sizeof *kHandlers ? kHandlers[operation] : 0;
  uint32_t repeats = message->request.repeats;
  if (!handler || repeats == 0) return KT_ERROR_UNSUPPORTED;

  uint32_t strides[kBuffers];
  for (int i = 0; i < kValues; i++) call->values[i] = message->request.values[i];
  for (int i = 0; i < kBuffers; i++) {
    volatile span_t *given = &message->request.buffers[i];
    span_t span = {.bytes = given->bytes};
    if (span.bytes) {
      span.address = given->address;
      span.stride = given->stride;
      if (!is_the_hosts(span, repeats)) return KT_ERROR_ADDRESS;
    }
    call->buffers[i] = (buffer_t){(uint8_t *)span.address, span.bytes};
    strides[i] = span.stride;
  }

  for (;;) {
    const kt_error_t error = handler(call);
    if (error || --repeats == 0) return error;
    for (int i = 0; i < kBuffers; i++) call->buffers[i].data += strides[i];
  }
}

int main(void) {
  kt_irq_enable(KT_IRQ_EXTERNAL);
  for (;;) {
    while (!(MAILBOX(status) & KT_MAILBOX_REGS__STATUS__MINE_bm)) kt_sleep();

    call_t call = {0};
    message->reply.header = KT_PROTOCOL_VERSION | serve(&call) << 16;
    for (int i = 0; i < kResults; i++) message->reply.results[i] = call.results[i];
    message->reply.cycles[0] = (uint32_t)call.cycles;
    message->reply.cycles[1] = call.cycles >> 32;
    MAILBOX(doorbell) = KT_MAILBOX_REGS__DOORBELL__RING_bm;
  }
}
