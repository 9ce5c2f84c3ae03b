/* Rows on mulx, with adcx and adox carrying two sums at once. Compilers emit neither well. */
#include "limbs/kernels.h"

/* NOLINTBEGIN(readability-non-const-parameter): the assembly writes through r */
/* clang-format off */

/* `gather` adds the old limb of r, if wanted, and `close` its last carry. */
#define RUN(count, gather, close)                                                  \
    __asm__ volatile("xor %k[zero], %k[zero]\n"                                    \
                     ".irp i, 0, 1, 2, 3, 4, 5, 6, 7\n"                            \
                     ".if \\i < " #count "\n"                                      \
                     ".if \\i & 1\n"                                               \
                     "mulx 8*\\i(%[a]), %[low], %[carry]\n"                        \
                     "adcx %[high], %[low]\n"                                      \
                     ".else\n"                                                     \
                     "mulx 8*\\i(%[a]), %[low], %[high]\n"                         \
                     "adcx %[carry], %[low]\n"                                     \
                     ".endif\n"                                                    \
                     gather "\n"                                                   \
                     "mov %[low], 8*\\i(%[r])\n"                                   \
                     ".endif\n"                                                    \
                     ".endr\n"                                                     \
                     ".if " #count " & 1\n mov %[high], %[carry]\n .endif\n"       \
                     "adcx %[zero], %[carry]\n"                                    \
                     close                                                         \
                     : [carry] "+&r"(carry), [low] "=&r"(low), [high] "=&r"(high), [zero] "=&r"(zero) \
                     : [r] "r"(r), [a] "r"(a), "d"(b)                              \
                     : "cc", "memory")

#define RUN_CASE(count)                                                            \
    case count:                                                                    \
        if (kind == ROW_SET)                                                       \
            RUN(count, "", "");                                                    \
        else                                                                       \
            RUN(count, "adox 8*\\i(%[r]), %[low]", "adox %[zero], %[carry]");      \
        break

KERNEL_PART dot_limb row_run(row_kind kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b,
                             dot_limb carry) {
    dot_limb low, high, zero;
    switch (n) {
        RUN_CASE(1); RUN_CASE(2); RUN_CASE(3); RUN_CASE(4);
        RUN_CASE(5); RUN_CASE(6); RUN_CASE(7); RUN_CASE(8);
    }
    return carry;
}

/* One carry chain doubles r while the other adds the squares. */
KERNEL_PART void double_and_add_squares(dot_limb *r, const dot_limb *a, size_t n) {
    dot_limb low, x;
    __asm__ volatile("xor %k[x], %k[x]\n"
                     "1: mov (%[a]), %%rdx; mulx %%rdx, %[low], %%rdx\n"
                     "mov (%[r]), %[x]; adcx %[x], %[x]; adox %[low], %[x]; mov %[x], (%[r])\n"
                     "mov 8(%[r]), %[x]; adcx %[x], %[x]; adox %%rdx, %[x]; mov %[x], 8(%[r])\n"
                     "lea 8(%[a]), %[a]; lea 16(%[r]), %[r]; lea -1(%%rcx), %%rcx\n"
                     "jrcxz 2f; jmp 1b\n"
                     "2:"
                     : [r] "+r"(r), [a] "+r"(a), "+c"(n), [low] "=&r"(low), [x] "=&r"(x)
                     :: "rdx", "cc", "memory");
}

KERNEL_PART column column_product(dot_limb x, dot_limb y) {
    column c = {0};
    __asm__("mulx %3, %0, %1" : "=r"(c.low), "=r"(c.middle) : "d"(x), "rm"(y));
    return c;
}

KERNEL_PART column column_sum(column x, column y) {
    __asm__("add %3, %0; adc %4, %1; adc %5, %2"
            : "+&r"(x.low), "+&r"(x.middle), "+r"(x.high)
            : "r"(y.low), "r"(y.middle), "re"(y.high)
            : "cc");
    return x;
}

/* A strip is a, of any length, times `width` limbs of b. The running sum stays in the registers
 * from r8 up: for each limb of a it gains b times that limb, and drops its lowest limb into r. */
#define IF_WIDER(width, than, code) ".if " #width " > " #than "\n" code "\n .endif\n"
#define STRIP_STEP(width, i, below, here)                                          \
    IF_WIDER(width, i, "adox %%" #here ", %%" #below "\n"                          \
                       "mulx 8*" #i "(%[b]), %[low], %%" #here "\n"                \
                       "adcx %[low], %%" #below)
#define EACH_SUM(width, code)                                                      \
    ".irp w, 8, 9, 10, 11, 12, 13, 14, 15\n" IF_WIDER(width + 8, \\w, code) ".endr\n"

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
                     "add $8, %[r]; add $8, %[a]; cmp %[end], %[a]; jne 1b\n"      \
                     EACH_SUM(width, "mov %%r\\w, 8*(\\w-8)(%[r])")                \
                     : [r] "+&r"(r), [a] "+&r"(a), [low] "=&r"(low), [out] "=&r"(out) \
                     : [b] "r"(b), [end] "m"(end)                                  \
                     : "rdx", "cc", "memory", "r8", "r9", "r10", "r11", ##__VA_ARGS__)

#define WIDE_STRIP(width, top, gather) STRIP(width, top, gather, "r12", "r13", "r14", "r15")

/* r[0, an + width) = a * b, for a width from 2 to 4, which needs few registers. */
static void narrow_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t width) {
    const dot_limb *const end = a + an;
    dot_limb low, out;
    switch (width) {
    case 2: STRIP(2, r9, ""); break;
    case 3: STRIP(3, r10, ""); break;
    default: STRIP(4, r11, "");
    }
}

static void wide_strip(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t width) {
    const dot_limb *const end = a + an;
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
    const dot_limb *const end = a + an;
    dot_limb low, out;
    WIDE_STRIP(8, r15, "adox (%[r]), %[out]");
}

/* clang-format on */
/* NOLINTEND(readability-non-const-parameter) */

#include "limbs/rows.h"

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

const dot_row_kernels dot_adx_rows = {rows_mul_limb, strips_mul, rows_sqr};
