/* Rows on mulx, with adcx and adox carrying two sums at once. Compilers emit neither well. */
#include "backend/scalar/limbs_strips.h"
#include "limbs/rows.h"
#include "ring/rows.h"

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
                     : [carry] "+&r"(carry), [low] "=&r"(low), [high] "=&r"(high), \
                       [zero] "=&r"(zero)                                          \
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

KERNEL_PART column column_twice(column x) {
    __asm__("add %0, %0; adc %1, %1; adc %2, %2"
            : "+r"(x.low), "+r"(x.middle), "+r"(x.high) :: "cc");
    return x;
}

/* clang-format on */
/* NOLINTEND(readability-non-const-parameter) */

const dot_row_kernels dot_adx_rows = {rows_mul_limb, strips_mul, ROWS_SQR, ROWS_MONTGOMERY,
                                      rows_reduce};
