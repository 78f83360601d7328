/* Stands in for a loader whose menu leaves the video registers set. It runs at any address, and
 * then starts the program at the beginning of main RAM. */
    .syntax unified
    .arm
    .section .start, "ax"
    .global _start
_start:
    ldr r0, =0x04000304 /* POWCNT1: an engine ignores writes while it is off */
    ldr r1, =0x8203
    strh r1, [r0]

    ldr r0, =0x04000245 /* banks F and H, as main and sub backgrounds */
    mov r1, #0x81
    strb r1, [r0]
    strb r1, [r0, #3]

    .irp engine, 0x04000000, 0x04001000
    ldr r0, =\engine
    ldr r1, =0x1353
    mov r2, #0x08 /* layers, scrolling, matrices, windows, mosaic and blending */
1:  strh r1, [r0, r2]
    add r2, r2, #2
    cmp r2, #0x56
    blo 1b
    ldr r1, =0x4008 /* MASTER_BRIGHT: halfway to white */
    strh r1, [r0, #0x6C]
    .endr

    mov pc, #0x02000000
    .pool
