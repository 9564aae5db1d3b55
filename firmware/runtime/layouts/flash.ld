/* Code and constants run in place from flash, and data has 4 KiB of scratchpad. The code bank
   holds only _start, since the core starts there. */
MEMORY {
  BOOT (rx) : ORIGIN = 0x10000000, LENGTH = 32
  CODE (rx) : ORIGIN = 0x60000000, LENGTH = 2M
  DATA (rw) : ORIGIN = 0x20000000, LENGTH = 4K
}
REGION_ALIAS("CONSTANTS", CODE)

kt_default_stack_bytes = 2K;

SECTIONS {
  .boot : { KEEP(*(.text.start)) } > BOOT
}
