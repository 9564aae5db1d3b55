/* The ROM's and the first stage's sections. Neither has variables outside its stack. */
ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) . = ALIGN(4); } > CODE
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) . = ALIGN(4); } > CODE
  .variables : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } > CODE
  ASSERT(SIZEOF(.variables) == 0, "nothing would set these variables up")
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
