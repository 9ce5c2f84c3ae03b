#include "base/memory.h"
#include "integer/big.h"
#include "integer/limbs.h"
#include "integer/wide.h"

#include <math.h>

bool big_digit_sum(arith *ar, big *r, const big *n, uint32_t base) {
    const bool is_wide = base > UINT8_MAX + 1;
    const size_t count = (size_t)((double)big_bits(n) / log2(base)) + 2;
    const size_t bytes = count * (is_wide ? sizeof(uint32_t) : sizeof(uint8_t));
    if (!fault_unless_fits(&ar->fault, (double)bytes, "the list of digits"))
        return false;
    uint32_t *const wide = mem_alloc(bytes);
    uint8_t *const narrow = (uint8_t *)wide;
    if (wide == NULL)
        return fault_no_memory(&ar->fault);
    const bool ok = is_wide ? big_to_wide_digits(ar, wide, count, n, base)
                            : big_to_digits(ar, narrow, count, n, base);
    uint128 sum = 0;
    for (size_t i = 0; ok && i < count; i++)
        sum += is_wide ? wide[i] : narrow[i];
    mem_free(wide);
    const dot_limb limbs[] = {(dot_limb)sum, (dot_limb)(sum >> LIMB_BITS)};
    const big total = big_view(limbs, 2, false);
    return ok && big_copy(ar, r, &total);
}
