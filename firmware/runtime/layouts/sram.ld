/* Code has its own bank, so a fetch never stalls the DMA. Constants are in the data bank, where
   the DMA can read them. The loader fills both. */
MEMORY {
  CODE (rx) : ORIGIN = 0x10000000, LENGTH = 128K
  DATA (rw) : ORIGIN = 0x20000000, LENGTH = 192K
}
REGION_ALIAS("CONSTANTS", DATA)

kt_default_stack_bytes = 16K;
