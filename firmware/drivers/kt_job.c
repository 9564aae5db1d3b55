#include "kt_job.h"

#include <string.h>

static const uint32_t kBusy = KT_JOB_REGS__STATUS__BUSY_bm;
static const uint32_t kInReady = KT_JOB_REGS__STATUS__IN_READY_bm;
static const uint32_t kOutValid = KT_JOB_REGS__STATUS__OUT_VALID_bm;

// Reads STATUS until the job has ended or shows a bit of `wanted`, and `polls` times at most.
KT_INLINE uint32_t poll(uintptr_t engine, uint32_t wanted, uint32_t polls) {
  uint32_t status;
  do status = KT_JOB(engine, status);
  while ((status & (kBusy | wanted)) == kBusy && --polls);
  return status;
}

kt_error_t kt_job_abort(uintptr_t engine) {
  KT_JOB(engine, control) = KT_JOB_REGS__CONTROL__ABORT_bm;
  uint32_t status = poll(engine, 0, KT_PATIENCE);
  if (status == KT_ERROR_BUSY) status = poll(engine, 0, KT_PATIENCE);  // An old refusal came first.
  kt_barrier();
  if (status & kBusy) return KT_ERROR_TIMEOUT;
  return status == KT_ERROR_ABORTED ? KT_OK : (kt_error_t)status;
}

bool kt_job_gave_output(uintptr_t engine, kt_error_t error) {
  const bool began = error != KT_ERROR_BUSY && error != KT_ERROR_ADDRESS && error != KT_ERROR_LIMIT;
  return began && KT_JOB(engine, progress) & KT_JOB_REGS__PROGRESS__GAVE_bm;
}

// Polls on for as long as data moves. If it stops, aborts the job and makes up its status.
static uint32_t poll_patiently(uintptr_t engine, uint32_t wanted, uint32_t patience) {
  uint32_t before, progress = KT_JOB(engine, progress);
  do {
    before = progress;
    const uint32_t status = poll(engine, wanted, patience ? patience : KT_PATIENCE);
    if ((status & (kBusy | wanted)) != kBusy) return status;
    progress = KT_JOB(engine, progress);
  } while (progress != before);
  kt_job_abort(engine);
  return KT_ERROR_TIMEOUT;
}

KT_INLINE uint32_t await(uintptr_t engine, uint32_t wanted, uint32_t patience) {
  const uint32_t status = poll(engine, wanted, KT_PATIENCE / 16);
  return (status & (kBusy | wanted)) == kBusy ? poll_patiently(engine, wanted, patience) : status;
}

// The status of a job that has ended is its error code alone.
kt_error_t kt_job_wait(uintptr_t engine, uint32_t patience) {
  const uint32_t status = await(engine, 0, patience);
  kt_barrier();
  return (kt_error_t)status;
}

// Goes through the operands that are in memory, a beat at a time.
typedef struct {
  const kt_operand_t *next, *end;
  uint8_t *data;
  size_t left;
} cursor_t;

KT_INLINE size_t next_beat(cursor_t *cursor, uint8_t **data) {
  for (; cursor->left == 0 && cursor->next != cursor->end; cursor->next++) {
    cursor->data = (uint8_t *)cursor->next->data;
    if (cursor->next->place == KT_PLACE_MEMORY) cursor->left = cursor->next->bytes;
  }
  const size_t bytes = cursor->left < 16 ? cursor->left : 16;
  *data = cursor->data;
  cursor->data += bytes;
  cursor->left -= bytes;
  return bytes;
}

typedef uint32_t __attribute__((may_alias)) word_t;

kt_error_t kt_job_feed(uintptr_t engine, const kt_job_t *job) {
  cursor_t in = {.next = job->in, .end = job->in + KT_INPUTS};
  cursor_t out = {.next = job->out, .end = job->out + KT_OUTPUTS};
  word_t beat[4] = {0};
  uint8_t *data;
  uint32_t status;
  while ((status = await(engine, kInReady | kOutValid, job->patience)) & kBusy) {
    if (status & kInReady) {
      const size_t bytes = next_beat(&in, &data);
      if (bytes == 16 && (uintptr_t)data % 4 == 0) {
        for (int i = 0; i < 4; i++) KT_JOB(engine, data_in) = ((word_t *)data)[i];
      } else {
        memcpy(beat, data, bytes);
        for (size_t i = 0; 4 * i < bytes; i++) KT_JOB(engine, data_in) = beat[i];
      }
    }
    if (status & kOutValid) {
      const size_t bytes = next_beat(&out, &data);
      if (bytes == 16 && (uintptr_t)data % 4 == 0) {
        for (int i = 0; i < 4; i++) ((word_t *)data)[i] = KT_JOB(engine, data_out);
      } else {
        for (size_t i = 0; 4 * i < bytes; i++) beat[i] = KT_JOB(engine, data_out);
        memcpy(data, beat, bytes);
      }
    }
  }
  kt_wipe(beat, sizeof beat);
  return (kt_error_t)status;
}
