// Jobs that run while the core does something else, and waits that time out.
#include <assert.h>
#include <string.h>

#include "keytile.h"
#include "kt_aes_job.h"
#include "kt_hash_job.h"
#include "kt_soc.h"

static uint8_t data[4096], early[4096], late[4096];
static kt_key_t key;
static uintptr_t engine;
static volatile int outcome = -1;

static kt_job_t job_into(void *output) {
  return kt_aes_job(key.command, false,
                    &(kt_aes_message_t){.input = data, .output = output, .bytes = sizeof data});
}

void kt_interrupt(kt_irq_t irq) {
  assert(irq == KT_IRQ_EXTERNAL);
  outcome = kt_job_wait(engine, 0);
}

static void a_job_ends_with_an_interrupt(void) {
  kt_tile_irq(KT_TILE, KT_ENGINE_AES, true);
  kt_irq_enable(KT_IRQ_EXTERNAL);
  kt_interrupts_on();
  const kt_job_t job = job_into(early);
  assert(kt_job_start(engine, &job) == KT_OK && outcome == -1);
  while (outcome == -1) continue;
  assert(outcome == KT_OK);
  kt_tile_irq(KT_TILE, KT_ENGINE_AES, false);
}

static void a_second_start_is_refused_and_disturbs_nothing(void) {
  const kt_job_t job = job_into(late);
  assert(kt_job_start(engine, &job) == KT_OK);
  assert(kt_job_run(engine, job_into(data)) == KT_ERROR_BUSY);
  assert(kt_key_erase(&key) == KT_ERROR_SLOT);
  assert(kt_job_wait(engine, 0) == KT_OK && memcmp(early, late, sizeof late) == 0);
}

// Otherwise an interrupt's handler could turn a wrong tag or signature into KT_OK.
static void an_outcome_waits_for_its_reader(void) {
  kt_job_t job = job_into(late);
  job.out[0].bytes--;
  assert(kt_job_start(engine, &job) == KT_OK);
  for (const uint32_t began = kt_cycles(); kt_cycles() - began < 500;) continue;
  assert(kt_job_run(engine, job_into(late)) == KT_ERROR_BUSY);
  assert(kt_job_wait(engine, 0) == KT_ERROR_LENGTH);
}

// Nobody feeds this job's registers.
static void a_stuck_job_times_out_and_frees_the_engine(void) {
  kt_job_t job = job_into(late);
  job.command |= KT_PUT(KT_JOB_REGS__COMMAND__PATH, KT_PATH_REGISTERS);
  assert(kt_job_start(engine, &job) == KT_OK && kt_job_wait(engine, 10) == KT_ERROR_TIMEOUT);
}

static void nothing_lands_after_an_abort(void) {
  const kt_job_t job = job_into(memset(late, 0, sizeof late));
  assert(kt_job_start(engine, &job) == KT_OK);
  while (!*(volatile uint32_t *)late) continue;
  assert(kt_job_abort(engine) == KT_OK);
  memset(late, 0, sizeof late);
  assert(memcmp(late, data, sizeof late) == 0);
}

// Three engines work in the background while the fourth, in the foreground, checks a point.
static void all_engines_run_at_once(void) {
  static uint8_t digests[2][32], random[2048], public[KT_POINT_BYTES];
  kt_key_t private;
  assert(kt_pubkey_generate(&private, KT_TILE, KT_PURPOSE_ECDSA_P256, KT_PROTECTED) == KT_OK);
  assert(kt_pubkey_public(&private, public, KT_POINT_BYTES) == KT_OK);
  assert(kt_hash(KT_TILE, KT_HASH_SHA256, data, sizeof data, digests[0], 32) == KT_OK);

  const uint32_t hashing = kt_job_command(KT_TILE, KT_PURPOSE_HASH, KT_HASH_SHA256);
  const kt_job_t jobs[] = {
      [KT_ENGINE_AES] = job_into(memset(late, 0, sizeof late)),
      [KT_ENGINE_HASH] = kt_hash_job(hashing, data, sizeof data, false, digests[1], 32),
      [KT_ENGINE_RNG] = {kt_job_command(KT_TILE, KT_PURPOSE_RANDOM, 0),
                         .out[0] = {random, 2048, 0}},
  };
  const uint32_t began = kt_cycles();
  for (int i = 0; i < 3; i++) assert(kt_job_start(kt_engine_base(KT_TILE, i), &jobs[i]) == KT_OK);
  const kt_point_t point = {KT_TILE, KT_PURPOSE_ECDSA_P256, public, 65};
  assert(kt_point_check(&point) == KT_OK);
  for (int i = 0; i < 3; i++) assert(kt_job_wait(kt_engine_base(KT_TILE, i), 0) == KT_OK);
  assert(kt_cycles() - began < 4000);  // The hash and the DRBG need over 2,000 each.

  assert(memcmp(early, late, sizeof late) == 0 && memcmp(digests[0], digests[1], 32) == 0);
  assert(memcmp(random + 2032, data, 16) != 0);
}

int main(void) {
  assert(kt_tile_has(KT_TILE, KT_ENGINE_AES) && !kt_tile_has(KT_TILE, 7));
  engine = kt_engine_base(KT_TILE, KT_ENGINE_AES);
  assert(kt_key_import(&key, KT_TILE, KT_PURPOSE_AES_ECB, KT_PROTECTED, data, 16) == KT_OK);
  a_job_ends_with_an_interrupt();
  a_second_start_is_refused_and_disturbs_nothing();
  an_outcome_waits_for_its_reader();
  a_stuck_job_times_out_and_frees_the_engine();
  nothing_lands_after_an_abort();
  all_engines_run_at_once();
  assert(kt_job_run(engine, job_into(late)) == KT_OK && memcmp(early, late, sizeof late) == 0);
}
