#include "theory/factor/sieve/relations.h"

#include "base/memory.h"

#include <string.h>

/* What a short sieve comes to, so that its lists are seldom moved. */
enum { RELATIONS_A_FACTOR = 5, FACTORS_A_RELATION = 20 };

/* The low word of y^2, which tells whether two polynomials met the same value. */
static uint64_t mark_of(const relation *r) {
    return r->y[0] * r->y[0];
}

/* A relation with no large prime is filed only so that it is not kept twice. Its key is even. */
static uint32_t key_of(const relation *r) {
    return r->large > 1 ? r->large : (uint32_t)mark_of(r) + 1;
}

static size_t home_of(const relations *all, uint32_t key) {
    return (key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (all->slot_count - 1);
}

/* The slot with that key, or the empty one where it belongs. */
static relation_slot *slot_of(const relations *all, uint32_t key) {
    for (size_t i = home_of(all, key);; i++) {
        relation_slot *const slot = &all->slots[i & (all->slot_count - 1)];
        if (slot->key == 0 || slot->key == key)
            return slot;
    }
}

/* Makes room for that many relations, in a table that they fill at most half of. */
static bool grow_slots(relations *all, size_t wanted) {
    if (2 * wanted <= all->slot_count)
        return true;
    relation_slot *const old = all->slots;
    const size_t old_count = all->slot_count;
    const size_t count = (size_t)1 << (64 - __builtin_clzll(2 * wanted - 1));
    relation_slot *const slots = mem_zeroed(count, sizeof *slots);
    if (slots == NULL)
        return false;
    all->slots = slots;
    all->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].key != 0)
            *slot_of(all, old[i].key) = old[i];
    mem_free(old);
    return true;
}

static bool make_room(relations *all, size_t items, size_t factors, size_t cycles, size_t entries) {
    return MEM_GROW(all->items, all->room, items) &&
           MEM_GROW(all->factors, all->factor_room, factors) &&
           MEM_GROW(all->cycles, all->cycle_room, cycles) &&
           MEM_GROW(all->matrix.starts, all->start_room, cycles + 1) &&
           MEM_GROW(all->matrix.entries, all->entry_room, entries) && grow_slots(all, items);
}

bool relations_open(arith *ar, relations *all, size_t factors) {
    const size_t items = RELATIONS_A_FACTOR * factors, cycles = 2 * factors;
    *all = (relations){.matrix.rows = factors, .is_used = mem_zeroed(factors, sizeof(bool))};
    if (all->is_used == NULL ||
        !make_room(all, items, FACTORS_A_RELATION * items, cycles, FACTORS_A_RELATION * cycles))
        return fault_no_memory(&ar->fault);
    all->matrix.starts[0] = 0;
    return true;
}

static void add_cycle(relations *all, cycle c) {
    sparse_matrix *const m = &all->matrix;
    uint16_t *const column = m->entries + m->starts[m->columns];
    bool *const is_used = all->is_used;
    size_t listed = 0, newly_used = 0;
    for (size_t k = 0; k < c.count; k++) {
        const relation *const r = &all->items[c.members[k]];
        memcpy(column + listed, all->factors + r->first_factor, r->factor_count * sizeof *column);
        listed += r->factor_count;
    }
    for (size_t i = 0; i < listed; i++) {
        if (!is_used[column[i]]) { /* a needless write would take the line from other threads */
            is_used[column[i]] = true;
            newly_used++;
        }
    }
    all->used_count += newly_used;
    all->cycles[m->columns] = c;
    m->starts[m->columns + 1] = m->starts[m->columns] + (uint32_t)listed;
    m->columns++;
}

void relations_expect(const relations *all, const relation *r) {
    __builtin_prefetch(&all->slots[home_of(all, key_of(r))], 1);
}

bool relations_add(arith *ar, relations *all, const relation *r, const uint16_t *factors) {
    const sparse_matrix *const m = &all->matrix;
    if (!make_room(all, all->count + 1, all->factor_count + r->factor_count, m->columns + 1,
                   m->starts[m->columns] + 2 * MOST_FACTORS))
        return fault_no_memory(&ar->fault);
    const uint32_t index = (uint32_t)all->count, key = key_of(r);
    relation_slot *const slot = slot_of(all, key);
    const bool is_first = slot->key == 0;
    if (is_first)
        *slot = (relation_slot){key, index};
    else if (mark_of(&all->items[slot->item]) == mark_of(r))
        return true;
    all->items[index] = *r;
    all->items[index].first_factor = all->factor_count;
    memcpy(all->factors + all->factor_count, factors, r->factor_count * sizeof *factors);
    all->factor_count += r->factor_count;
    all->count++;
    if (r->large == 1)
        add_cycle(all, (cycle){1, {index}});
    else if (!is_first)
        add_cycle(all, (cycle){2, {slot->item, index}});
    return true;
}

void relations_free(relations *all) {
    mem_free(all->items);
    mem_free(all->factors);
    mem_free(all->cycles);
    mem_free(all->matrix.starts);
    mem_free(all->matrix.entries);
    mem_free(all->slots);
    mem_free(all->is_used);
}
