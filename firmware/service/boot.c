// Updates and reports, which the master domain of a subsystem serves.
#include <string.h>

#include "kt_boot.h"
#include "service.h"

kt_error_t image_write(call_t *call) {
  return TIMED(call, kt_boot_update(call->values[0], BUFFER(0)));
}

kt_error_t image_confirm(call_t *call) {
  return TIMED(call, kt_boot_confirm());
}

kt_error_t boot_report(call_t *call) {
  kt_report_t report;
  if (call->buffers[1].bytes < sizeof report) return KT_ERROR_LENGTH;
  const kt_error_t error = TIMED(call, kt_boot_report(BUFFER(0), &report));
  if (!error) memcpy(call->buffers[1].data, &report, call->results[0] = sizeof report);
  return error;
}
