#include "cli/powmod/window.h"

#include "base/memory.h"
#include "theory/lone.h"

#include <stdio.h>

enum { MOST_ROWS = 4096, MOST_LIMBS = 1 << 19 };

/* Answers come out, and a reader that has left is noticed, about this often. */
static const double MOST_SECONDS = 0.75;
static const double COST_IN_A_SECOND = 4e9;

static double seconds_of(const big numbers[ROW_FIELDS]) {
    return lone_cost(&numbers[ROW_EXPONENT], &numbers[ROW_MODULUS]) / COST_IN_A_SECOND;
}

bool window_would_wait(const window *w, const big numbers[ROW_FIELDS]) {
    const double seconds = seconds_of(numbers);
    return w->count > 0 && seconds >= MOST_SECONDS && seconds > 4 * w->seconds / (double)w->count;
}

bool window_add(arith *ar, window *w, big numbers[ROW_FIELDS]) {
    if (!MEM_GROW(w->rows, w->room, w->count + 1) || !MEM_GROW(w->jobs, w->job_room, w->count + 1))
        return fault_no_memory(&ar->fault);
    window_row *row = &w->rows[w->count++];
    *row = (window_row){.is_bad = numbers == NULL};
    if (row->is_bad)
        return true;
    w->seconds += seconds_of(numbers);
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        w->limbs += numbers[i].room;
        big_swap(&row->numbers[i], &numbers[i]);
    }
    return true;
}

bool window_is_full(const arith *ar, const window *w) {
    const uint32_t threads = dot_ctx_threads(ar->dot);
    return w->count >= MOST_ROWS || w->limbs >= MOST_LIMBS ||
           (w->seconds >= MOST_SECONDS * threads &&
            w->count % (dot_batch_lanes(ar->dot) * threads) == 0);
}

static bool print_number(arith *ar, window *w, const big *a) {
    const double digits_per_bit = w->base == 16 ? 0.25 : 0.30103;
    const size_t count = (size_t)((double)big_bits(a) * digits_per_bit) + 1;
    if (!MEM_GROW(w->digits, w->digit_room, count + 1))
        return fault_no_memory(&ar->fault);
    if (!big_to_digits(ar, w->digits, count, a, w->base))
        return false;
    size_t first = 0;
    while (first < count - 1 && w->digits[first] == 0)
        first++;
    for (size_t i = first; i < count; i++)
        w->digits[i] = big_digit_letter(w->digits[i]);
    w->digits[count] = '\n';
    if (w->base == 16)
        fputs("0x", stdout);
    fwrite(w->digits + first, 1, count + 1 - first, stdout);
    return true;
}

static void empty(window *w) {
    for (window_row *row = w->rows; w->count > 0; row++, w->count--) {
        for (size_t i = 0; i < ROW_FIELDS; i++)
            big_free(&row->numbers[i]);
        big_free(&row->result);
    }
    w->limbs = 0;
    w->seconds = 0;
}

bool window_answer(arith *ar, window *w) {
    size_t job_count = 0;
    for (size_t i = 0; i < w->count; i++) {
        const big *numbers = w->rows[i].numbers;
        if (!w->rows[i].is_bad)
            w->jobs[job_count++] = (modular_job){&w->rows[i].result, &numbers[ROW_BASE],
                                                 &numbers[ROW_EXPONENT], &numbers[ROW_MODULUS]};
    }
    bool ok = job_count == 0 || modular_pow_each(ar, w->jobs, job_count);
    for (size_t i = 0; ok && i < w->count; i++) {
        if (w->rows[i].is_bad)
            puts("error");
        else
            ok = print_number(ar, w, &w->rows[i].result);
    }
    empty(w);
    return ok;
}

void window_free(window *w) {
    empty(w);
    mem_free(w->rows);
    mem_free(w->jobs);
    mem_free(w->digits);
}
