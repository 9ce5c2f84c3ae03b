#include "real/store.h"

#include "base/memory.h"
#include "real/methods/method.h"
#include "real/series/constants.h"

static void drop_if_over(kept_ball *kept, size_t limbs) {
    if (kept->value.mid.room > limbs) {
        ball_free(&kept->value);
        kept->precision = 0;
    }
}

static void release(arith *ar, bool closing) {
    store *const s = store_of(ar);
    if (s->borrowed > 0)
        return;
    const size_t limbs = closing ? 0 : KEPT_LIMBS;
    for (size_t i = 0; i < CONSTANT_COUNT; i++)
        drop_if_over(&s->constants[i], limbs);
    for (size_t i = 0; i < KEPT_TENTHS; i++)
        drop_if_over(&s->tenths[i], limbs);
    if (s->fives.room > limbs)
        big_free(&s->fives);
    for (size_t kind = 0; kind < GEOMETRY_COUNT; kind++) {
        for (size_t i = 0; i < ARC_TABLES; i++)
            arc_table_free(&s->arcs[kind][i], limbs);
    }
    if (!closing)
        return;
    for (size_t kind = 0; kind < GEOMETRY_COUNT; kind++)
        mem_free(s->lookups[kind]);
    for (size_t i = 0; i < SCRATCH_BALLS; i++)
        ball_free(&s->scratch[i]);
    mem_free(s);
    ar->guest = NULL;
}

bool store_open(arith *ar) {
    store *const s = mem_zeroed(1, sizeof *s);
    if (s == NULL)
        return fault_no_memory(&ar->fault);
    s->guest.release = release;
    ar->guest = &s->guest;
    return true;
}

const ball *store_constant(arith *ar, constant_name name, uint64_t precision) {
    kept_ball *const kept = &store_of(ar)->constants[name];
    if (kept->precision >= precision)
        return &kept->value;
    const size_t limbs = limbs_for(precision) + SPARE_LIMBS;
    const short_ratio argument = {name == CONSTANT_LOG_2 ? 2 : 10, 1};
    big *const digits = &kept->value.mid;
    kept->precision = 0;
    if (!(name == CONSTANT_PI ? series_pi(ar, digits, limbs)
                              : series_log(ar, digits, argument, limbs)))
        return NULL;
    ball_from_fixed(&kept->value, limbs, SERIES_ERROR);
    kept->precision = (limbs - 1) * LIMB_BITS;
    return &kept->value;
}
