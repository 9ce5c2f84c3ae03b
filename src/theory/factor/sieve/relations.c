#include "theory/factor/sieve/relations.h"

#include "base/memory.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 1024 };

bool relations_open(arith *ar, relations *all, size_t factors) {
    *all = (relations){.is_used = mem_zeroed(factors, sizeof *all->is_used)};
    return all->is_used != NULL || fault_no_memory(&ar->fault);
}

/* The low word of y^2, which tells whether two polynomials met the same value. */
static uint64_t mark_of(const relation *r) {
    return r->y[0] * r->y[0];
}

/* A relation with no large prime is filed only so that it is not kept twice. */
static uint64_t key_of(const relation *r) {
    return r->large > 1 ? r->large : mark_of(r);
}

/* The slot of the first relation with r's key, or the empty one where r belongs. */
static uint32_t *slot_of(const relations *all, const relation *r) {
    for (size_t i = key_of(r) * UINT64_C(0x9E3779B97F4A7C15) >> 32;; i++) {
        uint32_t *const slot = &all->slots[i & (all->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const relation *const filed = &all->items[*slot - 1];
        if (filed->large == r->large && key_of(filed) == key_of(r))
            return slot;
    }
}

/* Keeps the table at most half full. */
static bool grow_slots(relations *all) {
    if (2 * all->count < all->slot_count)
        return true;
    uint32_t *const old = all->slots;
    const size_t old_count = all->slot_count,
                 count = old_count > 0 ? 2 * old_count : FIRST_SLOT_COUNT;
    uint32_t *const slots = mem_zeroed(count, sizeof *slots);
    if (slots == NULL)
        return false;
    all->slots = slots;
    all->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i] != 0)
            *slot_of(all, &all->items[old[i] - 1]) = old[i];
    mem_free(old);
    return true;
}

static void add_cycle(relations *all, cycle c) {
    all->cycles[all->cycle_count++] = c;
    size_t newly_used = 0;
    for (size_t k = 0; k < c.count; k++) {
        const relation *const r = &all->items[c.members[k]];
        const uint16_t *const factors = all->factors + r->first_factor;
        for (size_t i = 0; i < r->factor_count; i++) {
            newly_used += !all->is_used[factors[i]];
            all->is_used[factors[i]] = true;
        }
    }
    all->used_count += newly_used;
}

bool relations_add(arith *ar, relations *all, const relation *r, const uint16_t *factors) {
    if (!MEM_GROW(all->items, all->room, all->count + 1) ||
        !MEM_GROW(all->factors, all->factor_room, all->factor_count + r->factor_count) ||
        !MEM_GROW(all->cycles, all->cycle_room, all->cycle_count + 1) || !grow_slots(all))
        return fault_no_memory(&ar->fault);
    const uint32_t index = (uint32_t)all->count;
    uint32_t *const slot = slot_of(all, r);
    if (*slot != 0 && mark_of(&all->items[*slot - 1]) == mark_of(r))
        return true;
    all->items[index] = *r;
    all->items[index].first_factor = all->factor_count;
    memcpy(all->factors + all->factor_count, factors, r->factor_count * sizeof *factors);
    all->factor_count += r->factor_count;
    all->count++;
    if (*slot != 0)
        add_cycle(all, (cycle){2, {*slot - 1, index}});
    else
        *slot = index + 1;
    if (r->large == 1)
        add_cycle(all, (cycle){1, {index}});
    return true;
}

void relations_free(relations *all) {
    mem_free(all->items);
    mem_free(all->factors);
    mem_free(all->cycles);
    mem_free(all->slots);
    mem_free(all->is_used);
}
