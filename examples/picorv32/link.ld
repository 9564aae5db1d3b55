ENTRY(_start)

SECTIONS {
  .image 0 : { KEEP(*(.start)) *(.text* .rodata* .srodata* .data* .sdata* .sbss* .bss*) }
  /DISCARD/ : { *(.eh_frame*) }
}
