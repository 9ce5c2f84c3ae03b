/* Schoolbook products on mulx and ADX, in strips: a, of any length, times up to 8 limbs of b. The
 * running sum stays in the registers from r8 up. For each limb of a it gains b times that limb, and
 * drops its lowest limb into r. */
#ifndef DOT_SCALAR_LIMBS_STRIPS_H
#define DOT_SCALAR_LIMBS_STRIPS_H

#include "limbs/rows.h"

/* NOLINTBEGIN(readability-non-const-parameter): the assembly writes through r */
/* clang-format off */

#define IF_WIDER(width, than, code) ".if " #width " > " #than "\n" code "\n .endif\n"
#define STRIP_STEP(width, i, below, here)                                          \
    IF_WIDER(width, i, "adox %%" #here ", %%" #below "\n"                          \
                       "mulx 8*" #i "(%[b]), %[low], %%" #here "\n"                \
                       "adcx %[low], %%" #below)
#define EACH_SUM(width, code)                                                      \
    ".irp w, 8, 9, 10, 11, 12, 13, 14, 15\n" IF_WIDER(width, (\\w - 8), code) ".endr\n"

/* With a frame pointer no general register is left for the end of a, or for its address. */
#define STRIP(width, top, gather, ...)                                             \
    __asm__ volatile(EACH_SUM(width, "xor %%r\\w, %%r\\w")                         \
                     "1: mov (%[a]), %%rdx; mov %%r8, %[out]\n"                    \
                     "xor %k[low], %k[low]\n"                                      \
                     gather "\n"                                                   \
                     "mulx (%[b]), %[low], %%r8\n"                                 \
                     "adcx %[low], %[out]; mov %[out], (%[r])\n"                   \
                     STRIP_STEP(width, 1, r8, r9)   STRIP_STEP(width, 2, r9, r10)  \
                     STRIP_STEP(width, 3, r10, r11) STRIP_STEP(width, 4, r11, r12) \
                     STRIP_STEP(width, 5, r12, r13) STRIP_STEP(width, 6, r13, r14) \
                     STRIP_STEP(width, 7, r14, r15)                                \
                     "mov $0, %k[low]; adox %[low], %%" #top "; adcx %[low], %%" #top "\n" \
                     "add $8, %[r]; add $8, %[a]\n"                                \
                     "movq %[end], %[low]; cmp %[low], %[a]; jne 1b\n"             \
                     EACH_SUM(width, "mov %%r\\w, 8*(\\w-8)(%[r])")                \
                     : [r] "+&r"(r), [a] "+&r"(a), [low] "=&r"(low), [out] "=&r"(out) \
                     : [b] "r"(b), [end] "x"((uintptr_t)(a + an))                  \
                     : "rdx", "cc", "memory", "r8", "r9", "r10", "r11", ##__VA_ARGS__)

#define WIDE_STRIP(width, top, gather) STRIP(width, top, gather, "r12", "r13", "r14", "r15")

/* r[0, an + width) = a * b, for a width from 2 to 4, which needs few registers. */
static void narrow_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                         size_t width) {
    dot_limb low, out;
    switch (width) {
    case 2: STRIP(2, r9, ""); break;
    case 3: STRIP(3, r10, ""); break;
    default: STRIP(4, r11, "");
    }
}

static void wide_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t width) {
    dot_limb low, out;
    switch (width) {
    case 5: WIDE_STRIP(5, r12, ""); break;
    case 6: WIDE_STRIP(6, r13, ""); break;
    case 7: WIDE_STRIP(7, r14, ""); break;
    default: WIDE_STRIP(8, r15, "");
    }
}

/* r[0, an + 8) = r[0, an) + a * b. */
KERNEL_PART void add_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b) {
    dot_limb low, out;
    WIDE_STRIP(8, r15, "adox (%[r]), %[out]");
}

/* clang-format on */
/* NOLINTEND(readability-non-const-parameter) */

/* A strip this narrow waits on its own carries, so long rows beat it. */
static __attribute__((noinline)) void two_rows(dot_limb *r, const dot_limb *a, size_t an,
                                               const dot_limb *b) {
    r[an] = rows_mul_limb(r, a, an, b[0]);
    r[an + 1] = row(ROW_ADD, r + 1, a, an, b[1]);
}

KERNEL_PART void first_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                             size_t width) {
    if (width == 1)
        r[an] = rows_mul_limb(r, a, an, *b);
    else if (width == 2 && an >= 12)
        two_rows(r, a, an, b);
    else
        (width <= 4 ? narrow_strip : wide_strip)(r, a, an, b, width);
}

static __attribute__((noinline)) void several_strips(dot_limb *r, const dot_limb *a, size_t an,
                                                     const dot_limb *b, size_t bn) {
    size_t done = (bn - 1) % 8 + 1;
    first_strip(r, a, an, b, done);
    for (; done < bn; done += 8)
        add_strip(r + done, a, an, b + done);
}

static void strips_mul(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    if (bn <= 8)
        first_strip(r, a, an, b, bn);
    else
        several_strips(r, a, an, b, bn);
}

#endif
