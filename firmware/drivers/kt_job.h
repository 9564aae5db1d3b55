// Runs one job on any engine. Each engine's driver is built on this.
//
// An engine serves one caller at a time. From a job's start until its outcome is read, a second
// caller gets KT_ERROR_BUSY and disturbs nothing. Only a lock keeps two set-ups from mixing.
#pragma once

#include "kt_job_regs.h"
#include "kt_tile.h"

// The operands that mean the same to every engine, as in kt_engine_pkg.sv.
enum { KT_IN_KEY = 0, KT_IN_CONTEXT = 1, KT_IN_NONCE = 2, KT_INPUTS = 6 };
enum { KT_OUT_CONTEXT = 2, KT_OUTPUTS = 3 };

// How often a wait asks an engine that takes and gives no data, before it aborts the job.
#define KT_PATIENCE (1u << 15)

#define KT_JOB(engine, name) KT_REG(kt_job_regs_t, engine, name)
#define KT_INLINE static inline __attribute__((always_inline))

typedef struct {
  const void *data;  // Any alignment. An output's is written, of course.
  size_t bytes;      // Under 256 MiB. An input in a slot needs none.
  kt_place_t place;
} kt_operand_t;

typedef struct {
  uint32_t command;   // The COMMAND register.
  uint32_t slots;     // The SLOTS register, for operands that are not in memory.
  uint32_t patience;  // Zero for KT_PATIENCE.
  kt_operand_t in[KT_INPUTS], out[KT_OUTPUTS];
} kt_job_t;

static inline kt_operand_t kt_operand(const void *data, size_t bytes) {
  return (kt_operand_t){.data = data, .bytes = bytes};
}

// An output that has too little room is left out, and the engine refuses that job.
static inline kt_operand_t kt_output(void *data, size_t room, size_t bytes) {
  return kt_operand(data, room < bytes ? 0 : bytes);
}

static inline uintptr_t kt_engine_base(kt_tile_t tile, kt_engine_t engine) {
  return tile.base + 0x200 + 0x100 * engine;
}

// What the COMMAND register says of a job that has no key in a slot.
static inline uint32_t kt_job_command(kt_tile_t tile, kt_purpose_t purpose, uint32_t options) {
  return KT_PUT(KT_JOB_REGS__COMMAND__PURPOSE, purpose) |
         KT_PUT(KT_JOB_REGS__COMMAND__PATH, tile.path) |
         KT_PUT(KT_JOB_REGS__COMMAND__OPTIONS, options);
}

// Waits for a started job whose data moves by a DMA, and returns its outcome.
kt_error_t kt_job_wait(uintptr_t engine, uint32_t patience);

// Likewise for the path through registers: moves the job's data until it ends.
kt_error_t kt_job_feed(uintptr_t engine, const kt_job_t *job);

// Whether the job that has just failed with `error` may have written some of its output.
bool kt_job_gave_output(uintptr_t engine, kt_error_t error);

// Ends whatever the engine is doing. Returns KT_OK once the DMA has drained.
kt_error_t kt_job_abort(uintptr_t engine);

KT_INLINE const kt_operand_t *kt_job_operand(const kt_job_t *job, int index) {
  return index < KT_INPUTS ? &job->in[index] : &job->out[index - KT_INPUTS];
}

// Starts a job and returns. Inlined, this comes down to one store for each value that the job has.
KT_INLINE kt_error_t kt_job_start(uintptr_t engine, const kt_job_t *job) {
  size_t lengths = 0;
  uintptr_t addresses = 0;
  bool in_slots = false;
#pragma GCC unroll 9
  for (int i = 0; i < KT_INPUTS + KT_OUTPUTS; i++) {
    lengths |= kt_job_operand(job, i)->bytes;
    addresses |= (uintptr_t)kt_job_operand(job, i)->data;
    in_slots |= kt_job_operand(job, i)->place != KT_PLACE_MEMORY;
  }
  if (lengths > KT_OPERAND_REGS__SIZE__BYTES_bm) return KT_ERROR_LIMIT;
  if (addresses != (uint32_t)addresses && !(job->command & KT_JOB_REGS__COMMAND__PATH_bm)) {
    return KT_ERROR_ADDRESS;
  }

#pragma GCC unroll 9
  for (int i = 0; i < KT_INPUTS + KT_OUTPUTS; i++) {
    const kt_operand_t *operand = kt_job_operand(job, i);
    const uintptr_t regs = engine + offsetof(kt_job_regs_t, in) + i * sizeof(kt_operand_regs_t);
    const uint32_t size = operand->bytes | KT_PUT(KT_OPERAND_REGS__SIZE__PLACE, operand->place);
    if (size == 0) continue;
    KT_REG(kt_operand_regs_t, regs, address) = (uint32_t)(uintptr_t)operand->data;
    KT_REG(kt_operand_regs_t, regs, size) = size;
  }
  if (in_slots) KT_JOB(engine, slots) = job->slots;
  kt_barrier();
  KT_JOB(engine, command) = job->command;
  return KT_OK;
}

// Runs a job to its end, by any path.
KT_INLINE kt_error_t kt_job_run(uintptr_t engine, kt_job_t job) {
  const kt_error_t error = kt_job_start(engine, &job);
  if (error) return error;
  if (!(job.command & KT_PUT(KT_JOB_REGS__COMMAND__PATH, KT_PATH_REGISTERS))) {
    return kt_job_wait(engine, job.patience);
  }
  const kt_job_t in_memory = job;  // Only this path pays for a struct on the stack.
  return kt_job_feed(engine, &in_memory);
}
