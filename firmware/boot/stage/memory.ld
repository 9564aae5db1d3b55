/* At the top of both banks, above any image. */
MEMORY { CODE (rx) : ORIGIN = 0x10000000 + 100K, LENGTH = 28K }
kt_stack_top = 0x20000000 + 192K;
