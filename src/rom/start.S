/* Where the ARM9 starts, and the few routines that C cannot express or that compilers expect. */
    .syntax unified
    .arm

    .equ SYSTEM_MODE_NO_INTERRUPTS, 0xDF
    .equ CONTROL_PLAIN, 0x2078  /* high vectors; no protection unit, caches or TCM */
    .equ CONTROL_CACHED, 0x307D /* the same, with the protection unit and both caches */
    .equ ALL_MEMORY, 0x0000003F /* protection regions: address, log2 size - 1, enable */
    .equ MAIN_RAM, 0x0200002B

    .section .start, "ax"
    .global _start
_start:
    msr cpsr_c, #SYSTEM_MODE_NO_INTERRUPTS
    ldr sp, =stack_top
    ldr r0, =CONTROL_PLAIN
    mcr p15, 0, r0, c1, c0, 0

    /* Only main RAM is cached, and that is write-through, so nothing needs a flush. */
    mov r0, #0
    mcr p15, 0, r0, c7, c5, 0
    mcr p15, 0, r0, c7, c6, 0
    mcr p15, 0, r0, c3, c0, 0
    .irp region, c2, c3, c4, c5, c6, c7
    mcr p15, 0, r0, c6, \region, 0
    .endr
    mov r0, #ALL_MEMORY
    mcr p15, 0, r0, c6, c0, 0
    ldr r0, =MAIN_RAM
    mcr p15, 0, r0, c6, c1, 0
    mov r0, #2 /* region 1, for data and for instructions */
    mcr p15, 0, r0, c2, c0, 0
    mcr p15, 0, r0, c2, c0, 1
    mov r0, #0x33 /* full access to both regions */
    mcr p15, 0, r0, c5, c0, 2
    mcr p15, 0, r0, c5, c0, 3
    ldr r0, =CONTROL_CACHED
    mcr p15, 0, r0, c1, c0, 0

    ldr r0, =bss_start
    ldr r1, =bss_size
    bl __aeabi_memclr
    bl main
1:  b 1b

    .macro function name
    .global \name
    .type \name, %function
\name:
    .endm

    .text
function ds_sleep_until_interrupt
    mov r0, #0
    mcr p15, 0, r0, c7, c10, 4 /* drain the write buffer */
    mcr p15, 0, r0, c7, c0, 4
    bx lr

/* The copy and the fill go by words for as long as they can, and return their first argument. */
function memcpy
function __aeabi_memcpy
function __aeabi_memcpy4
function __aeabi_memcpy8
    mov r12, r0
    orr r3, r0, r1
    tst r3, #3
    bne 2f
1:  subs r2, r2, #4
    ldrhs r3, [r1], #4
    strhs r3, [r12], #4
    bhs 1b
    add r2, r2, #4
2:  subs r2, r2, #1
    ldrbhs r3, [r1], #1
    strbhs r3, [r12], #1
    bhs 2b
    bx lr

function __aeabi_memclr
function __aeabi_memclr4
function __aeabi_memclr8
    mov r2, #0
function __aeabi_memset
function __aeabi_memset4
function __aeabi_memset8
    mov r3, r1 /* these take the size before the value */
    mov r1, r2
    mov r2, r3
function memset
    mov r12, r0
    and r1, r1, #0xFF
    orr r1, r1, r1, lsl #8
    orr r1, r1, r1, lsl #16
    tst r0, #3
    bne 2f
1:  subs r2, r2, #4
    strhs r1, [r12], #4
    bhs 1b
    add r2, r2, #4
2:  subs r2, r2, #1
    strbhs r1, [r12], #1
    bhs 2b
    bx lr
