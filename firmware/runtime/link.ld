/* Code has its own bank, so a fetch never stalls the DMA. Constants are in the data bank, where
   the DMA can read them. The loader fills both. */
MEMORY {
  CODE (rx) : ORIGIN = 0x10000000, LENGTH = 128K
  DATA (rw) : ORIGIN = 0x20000000, LENGTH = 192K
}

ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > CODE

  /* The stack comes first, so that it overflows into a fault and not into data. */
  .stack (NOLOAD) : { . += DEFINED(kt_stack_bytes) ? kt_stack_bytes : 16K; kt_stack_top = .; } > DATA

  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > DATA
  .init_array : ALIGN(4) {
    kt_constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    kt_constructors_end = .;
  } > DATA
  .data : { *(.data .data.* .sdata .sdata.*) } > DATA
  .bss (NOLOAD) : ALIGN(16) {
    kt_bss = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    kt_bss_end = .;
  } > DATA
  .noinit (NOLOAD) : ALIGN(16) { *(.noinit) . = ALIGN(16); } > DATA

  kt_heap = .;
  kt_heap_end = ORIGIN(DATA) + LENGTH(DATA);

  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
