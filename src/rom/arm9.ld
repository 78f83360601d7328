/* The program is loaded at the start of main RAM, and its payload follows it. A loader fills at
 * most 0x3BFE00 bytes, so variables and the stack lie above that. */
ENTRY(_start)

SECTIONS {
    . = 0x02000000;
    .text : { KEEP(*(.start)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.*) }
    rom_payload = ALIGN(4);

    .bss 0x023C0000 (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) }
    bss_size = SIZEOF(.bss);
    stack_top = 0x023F0000;
    ASSERT(bss_start + bss_size + 0x4000 <= stack_top, "the variables leave no room for the stack")

    /DISCARD/ : { *(.ARM.exidx*) }
}
