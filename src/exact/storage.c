/* Views, references and the workspace. */
#include "base/memory.h"
#include "exact/internal.h"

#include <assert.h>
#include <string.h>

static const dot_limb unit = 1;
static const exact_fraction zero = {.denominator = {.limbs = (dot_limb *)&unit, .size = 1}};
static const exact_fraction one = {.numerator = {.limbs = (dot_limb *)&unit, .size = 1},
                                   .denominator = {.limbs = (dot_limb *)&unit, .size = 1}};

const exact *const exact_zero = &zero.head, *const exact_one = &one.head;

/* ---- Views ---- */

const exact *view_of_big(exact_view *view, const big *integer) {
    view->fraction =
        (exact_fraction){.numerator = {integer->limbs, integer->size, 0, integer->negative},
                         .denominator = one.denominator};
    return &view->fraction.head;
}

const exact *exact_view_of(exact_view *view, const num *a) {
    assert(num_scale(a) == 0);
    return view_of_big(view, num_coefficient(&view->integer, a));
}

const exact *exact_view_of_word(exact_view *view, int64_t word) {
    const num a = num_of_word(word, 0);
    return exact_view_of(view, &a);
}

/* ---- References ---- */

/* The limbs that a part takes after the structure. A 1 takes none. */
static size_t limbs_taken(const big *part) {
    return big_is_unit(part) ? 0 : part->size;
}

static big place_limbs(dot_limb *limbs, const big *a) {
    if (big_is_unit(a))
        limbs = (dot_limb *)&unit;
    else if (a->size == 1)
        limbs[0] = a->limbs[0];
    else if (a->size > 1)
        memcpy(limbs, a->limbs, a->size * sizeof *limbs);
    return (big){limbs, a->size, 0, a->negative};
}

static const exact *allocate_fraction(exact_context *cx, const big *numerator,
                                      const big *denominator) {
    exact_fraction *const f = allocate_number(
        cx, sizeof *f + (limbs_taken(numerator) + limbs_taken(denominator)) * sizeof(dot_limb));
    if (f == NULL)
        return NULL;
    dot_limb *const limbs = (dot_limb *)(f + 1);
    f->primes = 0;
    f->numerator = place_limbs(limbs, numerator);
    f->denominator = place_limbs(limbs + limbs_taken(numerator), denominator);
    return &f->head;
}

static bool is_too_long(const big *part) {
    const uint64_t most_bits = (uint64_t)(EXACT_FRACTION_DIGITS * LOG2_OF_TEN) + 1;
    return part->size > most_bits / 64 && big_bits(part) > most_bits;
}

const exact *fraction_of(exact_context *cx, const big *numerator, const big *denominator) {
    const exact *const f = allocate_fraction(cx, numerator, denominator);
    if (f == NULL || big_is_unit(denominator) ||
        !(is_too_long(numerator) || is_too_long(denominator)))
        return f;
    const exact *const real = node_make(cx, OF_FRACTION, f, NULL);
    exact_release(f);
    return real;
}

const exact *exact_keep(exact_context *cx, const exact *a) {
    return a->references > 0 ? exact_retain(a)
                             : allocate_fraction(cx, numerator_of(a), denominator_of(a));
}

void node_free_midpoint(node *n) {
    big midpoint = node_midpoint(n);
    if (midpoint.room > 0)
        big_free(&midpoint);
    n->own_size = 0;
}

/* A real that loses its last reference joins the list, since its operands must be let go too. */
static void let_go(node **freed, const exact *a) {
    if (a == NULL || --((exact *)a)->references > 0)
        return;
    if (!a->is_real) {
        slabs_give_back((exact *)a);
        return;
    }
    node_of(a)->next_freed = *freed;
    *freed = node_of(a);
}

void exact_release(const exact *a) {
    node *freed = NULL;
    let_go(&freed, a);
    while (freed != NULL) {
        node *const n = freed;
        freed = n->next_freed;
        let_go(&freed, n->operands[0]);
        let_go(&freed, n->operands[1]);
        node_free_midpoint(n);
        slabs_give_back(&n->head);
    }
}

const exact *exact_step(exact_steps *steps, const exact *a) {
    assert(steps->count < sizeof steps->held / sizeof(const exact *));
    steps->held[steps->count++] = a;
    return a;
}

const exact *exact_finish(exact_steps *steps, const exact *result) {
    while (steps->count > 0)
        exact_release(steps->held[--steps->count]);
    return result;
}

size_t exact_bytes(const exact *a) {
    return a->is_real ? sizeof(node) + node_midpoint(node_of(a)).room * sizeof(dot_limb)
                      : sizeof(exact_fraction) +
                            (numerator_of(a)->size + denominator_of(a)->size) * sizeof(dot_limb);
}

/* ---- The workspace ---- */

bool exact_make_workspace(exact_context *cx) {
    cx->workspace = mem_zeroed(1, sizeof *cx->workspace);
    return cx->workspace != NULL || fault_no_memory(&cx->ar->fault);
}

void exact_close(exact_context *cx) {
    exact_workspace *const w = cx->workspace;
    if (w == NULL)
        return;
    for (size_t i = 0; i < SPARE_BIGS; i++)
        big_free(&w->spares[i]);
    ball_free(&w->result);
    ball_free(&w->operands[0]);
    ball_free(&w->operands[1]);
    mem_free(w->pending);
    exact_release(w->pi);
    slabs_close(&w->pool);
    mem_free(w);
    cx->workspace = NULL;
}
