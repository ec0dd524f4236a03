//! Division on the RP2040's own divider. The processor has no instruction for it, and the
//! compiler's routines, which these replace, take some 200 cycles to give the same answers.

// Interrupts are off meanwhile, so the divider never has a state to be saved.
core::arch::global_asm!(
    r#"
.macro divide name, with_remainder, dividend, divisor
    .section .text.\name, "ax", %progbits
    .global \name, \with_remainder
    .thumb_func
\name:
    .thumb_func
\with_remainder:
    movs r2, #0xD
    lsls r2, r2, #28         @ SIO
    mrs r3, PRIMASK
    cpsid i
    str r0, [r2, #\dividend]
    str r1, [r2, #\divisor]
    b 1f                     @ The answer takes eight cycles, and a branch takes two.
1:  b 1f
1:  b 1f
1:  b 1f
1:  ldr r1, [r2, #0x74]      @ DIV_REMAINDER
    ldr r0, [r2, #0x70]      @ DIV_QUOTIENT
    msr PRIMASK, r3
    bx lr
.endm

divide __aeabi_uidiv, __aeabi_uidivmod, 0x60, 0x64
divide __aeabi_idiv, __aeabi_idivmod, 0x68, 0x6C
"#
);
