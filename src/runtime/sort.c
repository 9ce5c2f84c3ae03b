#include "runtime/sort.h"

#include "runtime/arithmetic.h"

/* Once a comparison has failed, and cleared *ok, no more are made. */
static inline bool is_below(runtime *rt, bool *ok, const value *a, const value *b) {
    if (a->number.shape == b->number.shape && value_form(a) == NUM_WORD)
        return a->number.low < b->number.low;
    int32_t order = 0;
    *ok = *ok && value_compare(rt, &order, a, b);
    return order < 0;
}

bool merge_sort(runtime *rt, value *values, size_t count, value *spare) {
    const size_t half = count / 2;
    if (half == 0)
        return true;
    if (!merge_sort(rt, values, half, spare) || !merge_sort(rt, values + half, count - half, spare))
        return false;
    for (size_t i = 0; i < half; i++)
        spare[i] = values[i];
    bool ok = true;
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        const bool from_right = right < count && is_below(rt, &ok, &values[right], &spare[left]);
        values[to] = from_right ? values[right++] : spare[left++];
    }
    return ok && arith_poll(rt->ar);
}
