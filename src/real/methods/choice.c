/* Which method serves a precision. Tables pay only when they are used many times, so MPFR takes the
 * first few calls, except where it is slower even than making them. */
#include "real/methods/method.h"

static const struct {
    uint64_t most_bits;
    uint32_t first_calls; /* that go to MPFR */
    const method *method;
} choices[METHOD_RANGES] = {
    {CHEAP_TABLE_BITS, 0, &by_lookup},
    {LOOKUP_BITS, 24, &by_lookup},
    {LONGEST_MPFR_BITS, 2, &by_rotation},
    {UINT64_MAX, 0, &by_rotation},
};

const method *choose_method(arith *ar, geometry kind, uint64_t bits) {
    size_t range = 0;
    while (bits > choices[range].most_bits)
        range++;
    uint32_t *const calls = &store_of(ar)->calls[kind][range];
    if (*calls >= choices[range].first_calls)
        return choices[range].method;
    ++*calls;
    return &by_mpfr;
}
