// The guest's only program. It loads the driver, which runs the kernel's self-tests, and reports.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/syscall.h>
#include <unistd.h>

static FILE *report;

static void check(const char *step, long result) {
  if (result < 0) fprintf(report, "init failed at %s: %m\n", step);
}

static void load(const char *module, const char *parameters) {
  check(module, syscall(SYS_finit_module, open(module, O_RDONLY), parameters, 0));
}

static void show(const char *path) {
  char line[256];
  FILE *file = fopen(path, "r");
  while (file && fgets(line, sizeof line, file)) fprintf(report, "%s: %s", path, line);
}

// An algorithm has a larva for as long as its self-test runs.
static bool testing(void) {
  char line[256];
  bool found = false;
  FILE *file = fopen("/proc/crypto", "r");
  while (fgets(line, sizeof line, file)) found |= strstr(line, ": larval") != NULL;
  fclose(file);
  return found;
}

static void show_random_bytes(void) {
  unsigned char bytes[100] = {0};
  check("hwrng", read(open("/dev/hwrng", O_RDONLY), bytes, sizeof bytes));
  fputs("/dev/hwrng: ", report);
  for (size_t i = 0; i < sizeof bytes; i++) fprintf(report, "%02x", bytes[i]);
  fputs("\n", report);
}

int main(void) {
  mount("dev", "/dev", "devtmpfs", 0, NULL);
  mount("proc", "/proc", "proc", 0, NULL);
  report = fopen("/dev/kmsg", "w");
  setlinebuf(report);

  char parameters[256];
  snprintf(parameters, sizeof parameters, "socket=%s", getenv("socket"));
  load("/kt_board.ko", parameters);
  load("/keytile.ko", "");
  while (testing()) sleep(1);
  show("/proc/crypto");
  load("/kt_softirq.ko", "");
  show_random_bytes();
  show_random_bytes();
  show("/proc/interrupts");
  check("unloading", syscall(SYS_delete_module, "keytile", O_NONBLOCK));
  fputs("init has finished\n", report);
  return reboot(RB_POWER_OFF);
}
