ENTRY(_start)
PROVIDE(mtvec_handler = unexpected_trap);

SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.text.start)) *(.text .text.*) }
  .data : ALIGN(16) { *(.rodata* .srodata* .data* .sdata* .sbss* .bss*) }
}
