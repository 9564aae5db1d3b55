#include "coremark.h"
#include "kt_soc.h"

// The seeds of the performance run, with every algorithm on.
volatile ee_s32 seed1_volatile = 0, seed2_volatile = 0, seed3_volatile = 0x66;
volatile ee_s32 seed4_volatile = ITERATIONS, seed5_volatile = 0;

ee_u32 default_num_contexts = 1;

static CORE_TICKS began, ended;

void start_time(void) {
  began = KT_CSR_READ(cycle);
}
void stop_time(void) {
  ended = KT_CSR_READ(cycle);
}
CORE_TICKS get_time(void) {
  return ended - began;
}
secs_ret time_in_secs(CORE_TICKS ticks) {
  return ticks / 1000000;
}  // At 1 MHz.

void portable_init(core_portable *port, int *argc, char *argv[]) {}
void portable_fini(core_portable *port) {}
