// Confirms itself, unless host memory begins with "fail". After "next" come a length and an image
// to install.
#include <stdio.h>
#include <string.h>

#include "kt_boot.h"

int main(void) {
  const uint32_t *host = (const uint32_t *)KT_HOST_BASE;
  printf("version %u\n", KT_RECORD->version);
  if (!memcmp(host, "fail", 4) || kt_boot_confirm()) return 1;
  return !memcmp(host, "next", 4) && kt_boot_update(0, host + 2, host[1]);
}
