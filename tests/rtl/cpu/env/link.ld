ENTRY(_start)
PROVIDE(mtvec_handler = unexpected_trap);

SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.text.start)) *(.text .text.*) }
  /* On a page of its own, which QEMU maps writable. */
  .data : ALIGN(4K) { *(.rodata* .srodata* .data* .sdata* .sbss* .bss*) }
}
