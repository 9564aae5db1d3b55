// An exported domain's smoke test. `keytile export` defines the jobs, and NIST's answers to them.
// The exit status is the number of the first job that fails.
#include <string.h>

#include "kt_job.h"
#include "kt_soc.h"

typedef struct {
  const char *data;
  size_t bytes;
} string_t;

typedef struct {
  kt_engine_t engine;
  kt_purpose_t purpose;
  uint32_t options;
  string_t in[KT_INPUTS];
  size_t resumes, saves;  // Bytes of context.
  size_t output, bytes;   // Which output it has, and how long that is.
  string_t start;
  kt_error_t error;
} answer_t;

static const answer_t kAnswers[] = {KT_SMOKE_JOBS};

static bool holds(const answer_t *answer, uint8_t *context) {
  uint8_t output[1024];
  kt_job_t job = {.command = kt_job_command(KT_TILE, answer->purpose, answer->options)};
  for (int i = 0; i < KT_INPUTS; i++) {
    job.in[i] = (kt_operand_t){.data = answer->in[i].data, .bytes = answer->in[i].bytes};
  }
  job.in[KT_IN_CONTEXT] = (kt_operand_t){.data = context, .bytes = answer->resumes};
  job.out[KT_OUT_CONTEXT] = (kt_operand_t){.data = context, .bytes = answer->saves};
  job.out[answer->output] = (kt_operand_t){.data = output, .bytes = answer->bytes};
  return kt_job_run(kt_engine_base(KT_TILE, answer->engine), job) == answer->error &&
         memcmp(output, answer->start.data, answer->start.bytes) == 0;
}

int main(void) {
  uint8_t context[128];
  for (size_t i = 0; i < sizeof kAnswers / sizeof *kAnswers; i++) {
    if (!holds(&kAnswers[i], context)) return i + 1;
  }
  return 0;
}
