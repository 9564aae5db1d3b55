// Saves a model's counts of lines and toggles, if it was built with them.
#pragma once

#include <cstdlib>
#include <random>
#include <string>

#include "verilated.h"
#if VM_COVERAGE
#include "verilated_cov.h"
#endif

inline void save_coverage([[maybe_unused]] VerilatedContext &context) {
#if VM_COVERAGE
  const std::string folder = std::getenv("KEYTILE_COVERAGE");
  context.coveragep()->write(folder + "/" + std::to_string(std::random_device()()) + ".dat");
#endif
}
