#include "base/memory.h"
#include "big/internal.h"

#include <string.h>

bool big_from_digits(arith *ar, big *r, const uint8_t *digits, size_t count, uint32_t base) {
    if (count == 0)
        return big_set_zero(r);
    if (!big_prepare(ar, r, count / 8 + 2))
        return false;
    big_finish(r, (size_t)mpn_set_str(r->limbs, digits, count, (int)base), false);
    return true;
}

bool big_to_digits(arith *ar, uint8_t *digits, size_t count, const big *a, uint32_t base) {
    memset(digits, 0, count);
    if (a->size == 0)
        return true;
    big copy = {0};
    uint8_t *text = mem_alloc(count + 130);
    const bool ok = (text != NULL || fault_no_memory(&ar->fault)) &&
                    big_reserve(ar, &copy, a->size + 1) && big_copy(ar, &copy, a);
    if (ok) {
        const size_t made = mpn_get_str(text, (int)base, copy.limbs, (mp_size_t)copy.size);
        const size_t used = made < count ? made : count;
        memcpy(digits + count - used, text + made - used, used);
    }
    mem_free(text);
    big_free(&copy);
    return ok;
}

bool big_to_wide_digits(arith *ar, uint32_t *digits, size_t count, const big *a, uint32_t base) {
    big rest = {0};
    if (!big_copy(ar, &rest, a))
        return false;
    while (count-- > 0) {
        digits[count] =
            (uint32_t)mpn_divrem_1(rest.limbs, 0, rest.limbs, (mp_size_t)rest.size, base);
        big_finish(&rest, rest.size, false);
    }
    big_free(&rest);
    return true;
}
