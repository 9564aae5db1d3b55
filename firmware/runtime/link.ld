/* A program's sections. A script in `layouts` comes first, and says where the regions are. */
ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > CODE

  /* The stack comes first, so that it overflows into a fault and not into data. */
  .stack (NOLOAD) : {
    . += DEFINED(kt_stack_bytes) ? kt_stack_bytes : kt_default_stack_bytes;
    kt_stack_top = .;
  } > DATA

  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > CONSTANTS
  .init_array : ALIGN(4) {
    kt_constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    kt_constructors_end = .;
  } > CONSTANTS
  .data : ALIGN(16) { kt_data = .; *(.data .data.* .sdata .sdata.*) kt_data_end = .; } > DATA AT> CONSTANTS
  kt_data_image = LOADADDR(.data);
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
