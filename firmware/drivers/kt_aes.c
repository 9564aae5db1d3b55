// Whole messages.
#include "kt_aes_job.h"

KT_INLINE kt_error_t run(const kt_key_t *key, bool decrypt, const kt_aes_message_t *message) {
  if (kt_aes_overtakes(message->output, message->input, message->bytes)) return KT_ERROR_ADDRESS;
  return kt_job_run(kt_engine_base(key->tile, KT_ENGINE_AES),
                    kt_aes_job(key->command, decrypt, message));
}

kt_error_t kt_aes_encrypt(const kt_key_t *key, const kt_aes_message_t *message) {
  return run(key, false, message);
}

static kt_error_t decrypt(const kt_key_t *key, const kt_aes_message_t *message) {
  return run(key, true, message);
}

kt_error_t kt_aes_decrypt(const kt_key_t *key, const kt_aes_message_t *message) {
  const kt_error_t error = decrypt(key, message);
  if (!error || !message->tag_bytes || !message->output) return error;
  if (!kt_job_gave_output(kt_engine_base(key->tile, KT_ENGINE_AES), error)) return error;

  // GCM and CCM add a key stream, so decrypting again takes it away. Encrypting would too, but
  // would compute the right tag for a forged message.
  if (error == KT_ERROR_TAG && message->output == message->input) {
    const kt_error_t again = decrypt(key, message);
    if (again == KT_OK || again == KT_ERROR_TAG) return error;
  }
  kt_wipe(message->output, message->bytes);
  return error;
}
