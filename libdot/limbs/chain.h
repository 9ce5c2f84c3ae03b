/* Sums on the scalar unit: one chain of dependent carries. */
#ifndef DOT_LIMBS_CHAIN_H
#define DOT_LIMBS_CHAIN_H

#include "limbs/kernels.h"

#include <string.h>

typedef enum sum_kind { SUM_ADD, SUM_SUB } sum_kind;

enum { STRAIGHT_LIMBS = 16 };

/* chain_sum: r[0, n) = a + b + carry or a - b - carry; returns the carry out. Compilers do not keep
 * a carry in the flags around a loop, so the common CPUs get assembly. */

#if defined(__x86_64__)

/* clang-format off */
#define CHAIN_STEP(op, at) \
    "mov " at "(%[a]), %[limb]\n" op " " at "(%[b]), %[limb]\n mov %[limb], " at "(%[r])\n"

/* `count` turns of 8 limbs, which move the pointers on. */
#define CHAIN_EIGHTS(op, count)                                                                    \
    __asm__ volatile("neg %[carry]\n .p2align 4\n"                                                 \
                     "1: .irp at, 0, 8, 16, 24, 32, 40, 48, 56\n" CHAIN_STEP(op, "\\at") ".endr\n" \
                     "lea 64(%[a]), %[a]; lea 64(%[b]), %[b]; lea 64(%[r]), %[r]\n"                \
                     "dec %[n]; jnz 1b\n"                                                          \
                     "setc %b[n]; mov %[n], %[carry]"                                              \
                     : [r] "+r"(r), [a] "+r"(a), [b] "+r"(b), [carry] "+r"(carry),                 \
                       [n] "+r"(count), [limb] "=&r"(limb)                                         \
                     :: "cc", "memory")

/* Intel cores run jumps and carries on the same two ports, so these steps spare both. The first is
 * `plain` if the carry is known to be 0, and the end is sought only after every second one. */
#define CHAIN_PAIRS(plain, op, parity)                                                             \
    ".ifc %[carry],$0\n" CHAIN_STEP(plain, "0")                                                    \
    ".else\n mov %[carry], %[limb]; neg %[limb]\n" CHAIN_STEP(op, "0") ".endif\n"                  \
    ".irp at, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120\n"                      \
    ".if (\\at / 8 & 1) == " #parity "\n dec %[n]; jz 2f\n .endif\n" CHAIN_STEP(op, "\\at")        \
    ".endr\n"

/* From 1 to STRAIGHT_LIMBS, with no loop. The carry out is left in `count`. */
#define CHAIN_REST(plain, op, count)                                                               \
    __asm__ volatile("shr %[n]; jnc 1f; inc %[n]\n" CHAIN_PAIRS(plain, op, 1) "jmp 2f\n"           \
                     "1:\n" CHAIN_PAIRS(plain, op, 0)                                              \
                     "2: setc %b[n]"                                                               \
                     : [n] "+&r"(count), [limb] "=&r"(limb)                                        \
                     : [r] "r"(r), [a] "r"(a), [b] "r"(b), [carry] "rn"(carry)                     \
                     : "cc", "memory")
/* clang-format on */

/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through r */
KERNEL_PART dot_limb chain_sum(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                               size_t n, dot_limb carry) {
    dot_limb limb;
    if (__builtin_expect(n > STRAIGHT_LIMBS, 0)) {
        size_t eights = n / 8;
        if (kind == SUM_ADD)
            CHAIN_EIGHTS("adc", eights);
        else
            CHAIN_EIGHTS("sbb", eights);
        n %= 8;
    }
    if (n == 0)
        return carry;
    if (kind == SUM_ADD)
        CHAIN_REST("add", "adc", n);
    else
        CHAIN_REST("sub", "sbb", n);
    return n;
}

#elif defined(__aarch64__)

/* clang-format off */
#define CHAIN(carry_in, op, condition)                                   \
    __asm__ volatile(carry_in "\n"                                       \
                     "tbz %[n], 0, 1f\n"                                 \
                     "ldr x4, [%[a]], 8\n ldr x6, [%[b]], 8\n"           \
                     op " x4, x4, x6\n"                                  \
                     "str x4, [%[r]], 8\n"                               \
                     "1: lsr %[n], %[n], 1\n"                            \
                     "cbz %[n], 3f\n"                                    \
                     "2: ldp x4, x5, [%[a]], 16\n ldp x6, x7, [%[b]], 16\n" \
                     op " x4, x4, x6\n"                                  \
                     op " x5, x5, x7\n"                                  \
                     "stp x4, x5, [%[r]], 16\n"                          \
                     "sub %[n], %[n], 1\n cbnz %[n], 2b\n"               \
                     "3: cset %[carry], " condition                      \
                     : [r] "+r"(r), [a] "+r"(a), [b] "+r"(b), [n] "+r"(n), [carry] "+r"(carry) \
                     :                                                   \
                     : "x4", "x5", "x6", "x7", "cc", "memory")
/* clang-format on */

/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through r */
KERNEL_PART dot_limb chain_sum(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                               size_t n, dot_limb carry) {
    if (kind == SUM_ADD)
        CHAIN("cmp %[carry], 1", "adcs", "cs");
    else
        CHAIN("cmp xzr, %[carry]", "sbcs", "cc");
    return carry;
}

#else

KERNEL_PART dot_limb chain_sum(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                               size_t n, dot_limb carry) {
    for (size_t i = 0; i < n; i++) {
        const unsigned __int128 x = a[i];
        const unsigned __int128 sum = kind == SUM_ADD ? x + b[i] + carry : x - b[i] - carry;
        r[i] = (dot_limb)sum;
        carry = (dot_limb)(sum >> 64) & 1;
    }
    return carry;
}

#endif

/* r[0, n) = a + x or a - x, for any limb x and n >= 0; returns what is left to carry. r may be a.
 */
KERNEL_PART dot_limb chain_limb(sum_kind kind, dot_limb *r, const dot_limb *a, size_t n,
                                dot_limb x) {
    size_t i = 0;
    for (; i < n && x != 0; i++) {
        const dot_limb old = a[i];
        r[i] = kind == SUM_ADD ? old + x : old - x;
        x = kind == SUM_ADD ? r[i] < x : old < x;
    }
    if (r != a && i < n)
        memcpy(r + i, a + i, (n - i) * sizeof *r);
    return x;
}

/* Whether a[0, n) < b[0, n), for n >= 1. */
KERNEL_PART bool limbs_below(const dot_limb *a, const dot_limb *b, size_t n) {
    while (n > 1 && a[n - 1] == b[n - 1])
        n--;
    return a[n - 1] < b[n - 1];
}

/* r[0, n) = a + b mod m, for a + b < 2 m. r may be a or b. */
KERNEL_PART void chain_add_mod(dot_limb *r, const dot_limb *a, const dot_limb *b, const dot_limb *m,
                               size_t n) {
    if (chain_sum(SUM_ADD, r, a, b, n, 0) != 0 || !limbs_below(r, m, n))
        chain_sum(SUM_SUB, r, r, m, n, 0);
}

#endif
