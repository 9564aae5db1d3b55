#include "kt_io.h"

const char *kt_io_error_text(kt_io_error_t error) {
  static const char *const kTexts[] = {
      [KT_IO_OK] = "done",
      [KT_IO_RANGE] = "an argument is out of its range",
      [KT_IO_SEQUENCE] = "the controller is off or busy",
      [KT_IO_NO_ANSWER] = "no device answers",
      [KT_IO_NACK] = "the device refused a byte",
      [KT_IO_SCL_STUCK] = "SCL is held low",
      [KT_IO_SDA_STUCK] = "SDA is held low",
      [KT_IO_TIMEOUT] = "the flash stays busy",
      [KT_IO_MISMATCH] = "the flash does not hold what was written",
      [KT_IO_IN_FLASH] = "code that runs from the flash cannot command it",
  };
  return (size_t)error < sizeof kTexts / sizeof *kTexts ? kTexts[error] : "an unknown error";
}
