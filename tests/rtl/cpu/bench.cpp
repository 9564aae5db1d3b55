// Resets kt_cpu_bench from a random state, then clocks it until its program ends.
#include "Vkt_cpu_bench.h"
#include "coverage.h"

int main(int argc, char **argv) {
  VerilatedContext context;
  context.randReset(2);
  context.randSeed(1);
  context.commandArgs(argc, argv);
  Vkt_cpu_bench bench(&context);

  bench.rst_ni = 1;  // Behind a clock gate, only its fall resets anything.
  bench.eval();
  for (int edge = 0; !context.gotFinish(); edge++) {
    bench.rst_ni = edge >= 4;
    bench.clk_i = edge % 2;
    bench.eval();
  }
  save_coverage(context);
}
