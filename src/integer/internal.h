/* What the files of the long-integer layer share. */
#ifndef INTEGER_INTERNAL_H
#define INTEGER_INTERNAL_H

#include "integer/divisor.h"
#include "integer/limbs.h"

/* Work that can fail builds its result in a spare, then trades buffers with its destination. No
 * function calls another that uses a spare while it holds one. */
typedef enum spare_name {
    SPARE_RESULT,
    SPARE_REST,
    SPARE_WINDOW,
    SPARE_ESTIMATE,
    SPARE_COUNT
} spare_name;

enum { SLACK_LIMBS = 32 };
enum { SHORT_TEN_POWERS = 13, LONG_TEN_POWERS = 3 };
enum { TEN_POWER_COUNT = SHORT_TEN_POWERS + LONG_TEN_POWERS };

typedef struct ten_power {
    uint64_t exponent; /* 0 in an empty entry */
    divisor power;     /* 10^exponent without its exponent / 64 low zero limbs */
} ten_power;

typedef struct arith_caches {
    big spares[SPARE_COUNT];
    divisor last_divisor;
    ten_power tens[TEN_POWER_COUNT];
    size_t last_ten, short_tens_made, long_tens_made;
} arith_caches;

bool arith_make_caches(arith *ar);

static inline bool arith_need_caches(arith *ar) {
    return ar->caches != NULL || arith_make_caches(ar);
}

/* A spare with that much room, or NULL. */
static inline big *big_spare(arith *ar, spare_name name, size_t limbs) {
    if (!arith_need_caches(ar))
        return NULL;
    big *spare = &ar->caches->spares[name];
    return big_prepare(ar, spare, limbs) ? spare : NULL;
}

/* Moves a spare's magnitude to r, which cannot fail. They trade buffers, unless that would leave a
 * short number holding a long one. Copying whole structures, as big_swap does, would stall on the
 * fields that were just written one by one. */
static inline bool big_deliver(arith *ar, big *r, big *spare, bool negative) {
    const size_t size = spare->size;
    const bool is_roomy = spare->room > 4 * size + SLACK_LIMBS && spare->room > r->room;
    if (!is_roomy || !big_copy(ar, r, spare)) {
        dot_limb *const limbs = r->limbs;
        const size_t room = r->room;
        r->limbs = spare->limbs;
        r->room = spare->room;
        spare->limbs = limbs;
        spare->room = room;
    }
    r->size = size;
    r->negative = negative && size > 0;
    return big_set_zero(spare);
}

/* a * b * B^zeros. */
bool big_mul_shifted(arith *ar, big *r, const big *a, const big *b, size_t zeros);

/* Refuses work on that many limbs if it cannot fit, at so many bytes of peak for each. */
static inline bool big_fits(arith *ar, size_t limbs, uint32_t bytes_each, const char *what) {
    return limbs < 1 << 16 || fault_unless_fits(&ar->fault, (double)limbs * bytes_each, what);
}

#endif
