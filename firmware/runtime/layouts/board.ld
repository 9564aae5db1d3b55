/* The banks of kt_ulx3s. The constants hold an image of the data, so a reset starts afresh. */
MEMORY {
  CODE (rx) : ORIGIN = 0x10000000, LENGTH = 64K
  DATA (rw) : ORIGIN = 0x20000000, LENGTH = 56K
  CONSTANTS (r) : ORIGIN = 0x2000e000, LENGTH = 8K
}

kt_default_stack_bytes = 16K;
