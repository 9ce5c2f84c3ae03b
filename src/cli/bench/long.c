/* Division, square root, radix conversion and pi, against GMP and MPFR. */
#include "base/memory.h"
#include "base/platform.h"
#include "cli/bench/served.h"
#include "cli/bench/suite.h"
#include "cli/bench/table.h"
#include "cli/pi/digits.h"
#include "integer/limbs.h"

#include <math.h>
#include <mpfr.h>
#include <string.h>

static const double ROW_SECONDS = 0.15;

/* One row's operands, and the answers of both sides. */
typedef struct problem {
    arith *ar;
    big long_operand, operands[2]; /* the first has twice the limbs of the others */
    size_t turn, digit_count;
    uint8_t *our_digits, *their_digits;
    big ours;
    mpz_t theirs;
} problem;

typedef bool contender(void *state, uint64_t repeats);

/* The divisors take turns, so that no reciprocal is ever found in the cache. */
static bool our_quotient(void *state, uint64_t repeats) {
    problem *p = state;
    bool ok = true;
    while (ok && repeats-- > 0)
        ok = big_divide(p->ar, &p->ours, NULL, &p->long_operand, &p->operands[p->turn ^= 1]);
    return ok;
}

static bool their_quotient(void *state, uint64_t repeats) {
    problem *p = state;
    mpz_t a;
    mpz_t b;
    while (repeats-- > 0)
        mpz_tdiv_q(p->theirs, big_as_mpz(a, &p->long_operand),
                   big_as_mpz(b, &p->operands[p->turn]));
    return true;
}

static bool our_root(void *state, uint64_t repeats) {
    problem *p = state;
    bool ok = true;
    while (ok && repeats-- > 0)
        ok = big_sqrt(p->ar, &p->ours, &p->long_operand);
    return ok;
}

static bool their_root(void *state, uint64_t repeats) {
    problem *p = state;
    mpz_t a;
    while (repeats-- > 0)
        mpz_sqrt(p->theirs, big_as_mpz(a, &p->long_operand));
    return true;
}

static bool our_writing(void *state, uint64_t repeats) {
    problem *p = state;
    bool ok = true;
    while (ok && repeats-- > 0)
        ok = big_to_digits(p->ar, p->our_digits, p->digit_count, &p->operands[0], 10);
    return ok;
}

static bool their_writing(void *state, uint64_t repeats) {
    problem *p = state;
    mpz_t a;
    while (repeats-- > 0)
        mpz_get_str((char *)p->their_digits, 10, big_as_mpz(a, &p->operands[0]));
    return true;
}

static bool our_reading(void *state, uint64_t repeats) {
    problem *p = state;
    bool ok = true;
    while (ok && repeats-- > 0)
        ok = big_from_digits(p->ar, &p->ours, p->our_digits, p->digit_count, 10);
    return ok;
}

static bool their_reading(void *state, uint64_t repeats) {
    problem *p = state;
    while (repeats-- > 0) {
        mp_limb_t *limbs = mpz_limbs_write(p->theirs, (mp_size_t)p->operands[0].size + 2);
        mpz_limbs_finish(p->theirs, mpn_set_str(limbs, p->our_digits, p->digit_count, 10));
    }
    return true;
}

static bool numbers_agree(const problem *p) {
    mpz_t ours;
    return mpz_cmp(big_as_mpz(ours, &p->ours), p->theirs) == 0;
}

static bool digits_agree(const problem *p) {
    size_t i = 0;
    while (i < p->digit_count && p->our_digits[i] + '0' == p->their_digits[i])
        i++;
    return i == p->digit_count && p->their_digits[i] == '\0';
}

static const struct contest {
    const char *title;
    contender *theirs, *ours;
    bool (*agree)(const problem *p);
} contests[] = {
    {"Quotient of 2n bits by n", their_quotient, our_quotient, numbers_agree},
    {"Square root of 2n bits", their_root, our_root, numbers_agree},
    {"n bits to decimal", their_writing, our_writing, digits_agree},
    {"n bits from decimal", their_reading, our_reading, numbers_agree},
};

static bool fill(arith *ar, big *a, size_t limbs, uint64_t *state) {
    if (!big_prepare(ar, a, limbs))
        return false;
    race_fill(a->limbs, limbs, state);
    big_finish(a, limbs, false);
    return true;
}

static bool pose(problem *p, size_t limbs) {
    uint64_t state = limbs;
    if (!fill(p->ar, &p->long_operand, 2 * limbs, &state) ||
        !fill(p->ar, &p->operands[0], limbs, &state) ||
        !fill(p->ar, &p->operands[1], limbs, &state))
        return false;
    uint64_t count = 0;
    if (!big_count_digits(p->ar, &count, &p->operands[0]))
        return false;
    p->digit_count = count;
    p->our_digits = mem_alloc(count);
    p->their_digits = mem_alloc(count + 3);
    return p->our_digits != NULL && p->their_digits != NULL ? our_writing(p, 1)
                                                            : fault_no_memory(&p->ar->fault);
}

static bool run_row(arith *ar, const struct contest *contest, size_t bits) {
    problem p = {.ar = ar};
    mpz_init(p.theirs);
    served ours = {ar, contest->ours, &p};
    racer racers[] = {{.run = contest->theirs, .state = &p}, served_racer(&ours)};
    const bool ok = pose(&p, bits / LIMB_BITS) && race(racers, 2, ROW_SECONDS) &&
                    run_served(&ours, 1) && contest->theirs(&p, 1) &&
                    (contest->agree(&p) || fault_raise(&ar->fault, "%s: the answers differ at %zu",
                                                       contest->title, bits));
    if (ok)
        table_row(racers, 2, "%zu bits", bits);
    big_free(&p.long_operand);
    big_free(&p.operands[0]);
    big_free(&p.operands[1]);
    big_free(&p.ours);
    mem_free(p.our_digits);
    mem_free(p.their_digits);
    mpz_clear(p.theirs);
    return ok;
}

typedef struct pi_run {
    arith *ar;
    uint64_t places;
    char *text;
} pi_run;

static bool our_pi(void *state, uint64_t repeats) {
    pi_run *run = state;
    while (repeats-- > 0) {
        mem_free(run->text);
        run->text = pi_text(run->ar, &(pi_request){.places = run->places, .base = 10});
        if (run->text == NULL)
            return false;
    }
    return true;
}

/* MPFR writes no point, so its places start one byte sooner than ours. */
static bool their_pi(void *state, uint64_t repeats) {
    const pi_run *run = state;
    mpfr_t pi;
    mpfr_exp_t exponent;
    mpfr_init2(pi, (mpfr_prec_t)((double)run->places * log2(10)) + LIMB_BITS);
    while (repeats-- > 0) {
        mpfr_const_pi(pi, MPFR_RNDZ);
        mpfr_get_str(run->text + 1, &exponent, 10, run->places + 1, pi, MPFR_RNDZ);
        mpfr_free_cache();
    }
    mpfr_clear(pi);
    return true;
}

/* The second racer is always ours. */
static bool race_pi(arith *ar, contender *baseline, arith *baseline_arith, uint64_t places) {
    pi_run runs[] = {{baseline_arith, places, mem_alloc(places + PI_FRAME_BYTES)},
                     {ar, places, NULL}};
    served sides[] = {{baseline_arith, baseline, &runs[0]}, {ar, our_pi, &runs[1]}};
    racer racers[] = {served_racer(&sides[0]), served_racer(&sides[1])};
    const bool ok = (runs[0].text != NULL || fault_no_memory(&ar->fault)) &&
                    race(racers, 2, ROW_SECONDS) &&
                    (memcmp(runs[0].text + 2, runs[1].text + 2, places) == 0 ||
                     fault_raise(&ar->fault, "the digits of pi differ"));
    if (ok)
        table_row(racers, 2, "%ju digits", (uintmax_t)places);
    mem_free(runs[0].text);
    mem_free(runs[1].text);
    return ok;
}

static bool bench_pi(arith *ar) {
    table_begin("Pi in decimal", "length", (const char *[]){"MPFR", dot_ctx_engine(ar->dot)}, 2);
    bool ok = true;
    for (uint64_t places = 1000; ok && places <= 1000000; places *= 10)
        ok = race_pi(ar, their_pi, NULL, places);
    if (!ok || platform_threads(0) == 1 || platform_core_quota() == 1)
        return ok;
    table_begin("Pi on all cores", "length", (const char *[]){"one thread", "all"}, 2);
    arith all;
    ok = arith_open(&all, dot_ctx_engine(ar->dot), 0, ar->cancel) &&
         race_pi(&all, our_pi, ar, 300000) && race_pi(&all, our_pi, ar, 3000000);
    if (all.fault.kind != FAULT_NONE)
        ar->fault = all.fault;
    arith_close(&all);
    return ok;
}

bool bench_long(arith *ar, const char *engine) {
    (void)engine;
    static const size_t lengths[] = {6400, 64000, 320000, 1000000, 3200000, 10000000};
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof contests / sizeof *contests; i++) {
        table_begin(contests[i].title, "n", (const char *[]){"GMP", dot_ctx_engine(ar->dot)}, 2);
        for (size_t j = 0; ok && j < sizeof lengths / sizeof *lengths; j++)
            ok = run_row(ar, &contests[i], lengths[j]);
    }
    return ok && bench_pi(ar);
}
