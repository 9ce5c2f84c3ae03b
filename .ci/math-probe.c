/* Stands for any floating-point kernel of libdot: .ci/flags compiles it by the same rule, under
 * flags that allow shortcuts. The status is 0 only if the compiler took none. */
#ifndef UNGUARDED
#include "backend/backend.h"
#endif

#include <stdio.h>

static volatile double near_one = 1 + 0x1p-30, its_square = 1 + 0x1p-29, quarter = 0.25, five = 5;

static int failure(const char *shortcut) {
    printf("the compiler %s\n", shortcut);
    return 1;
}

int main(void) {
    if ((quarter + 0x1p52) - 0x1p52 != 0)
        return failure("reordered a sum, or kept extra bits");
    if (near_one * near_one - its_square != 0)
        return failure("fused a product with a sum");
    if (five / 3 != 0x1.aaaaaaaaaaaabp0)
        return failure("multiplied by a reciprocal");
    if (near_one == 1)
        return failure("rounded a constant to a float");
    return 0;
}
