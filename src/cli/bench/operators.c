/* Operators in a bc loop, against GMP in a C loop. */
#include "cli/bench/suite.h"

#include "cli/bench/served.h"
#include "cli/bench/table.h"
#include "session/session.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SIZES = 16, CALCULATORS = 2 };

typedef struct operation {
    const char *title;
    const char *statement;
    void (*with_gmp)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    uint32_t left_factor; /* the length of a over that of b */
    bool races_scalar;
    uint64_t bits[MOST_SIZES];
} operation;

static void power_with_gmp(mpz_ptr c, mpz_srcptr a, mpz_srcptr b) {
    mpz_powm(c, a, a, b);
}

/* The divisor changes, so that its inverse cannot be kept from one turn to the next. */
static const operation operations[] = {
    {"c=a+b in a bc loop", "c=a+b", mpz_add, 1, true, {30000, 40000, 50000, 60000}},
    {"c=a-b in a bc loop", "c=a-b", mpz_sub, 1, true, {30000, 40000, 50000, 60000}},
    {"c=a*b in a bc loop",
     "c=a*b",
     mpz_mul,
     1,
     false,
     {4000, 6000, 8000, 12000, 16000, 40000, 70000, 130000, 230000, 400000, 1000000, 2700000,
      7000000, 19000000, 50000000}},
    {"c=a/b in a bc loop, by the bits of b; a is twice as long",
     "b+=2; c=a/b",
     mpz_tdiv_q,
     2,
     false,
     {1000000, 2200000, 4700000, 10000000}},
    {"c=modexp(a,a,b) in a bc loop",
     "c=modexp(a,a,b)",
     power_with_gmp,
     1,
     false,
     {32, 64, 65, 128, 256, 512, 1024, 2048, 4096, 16384}},
};

typedef struct baseline {
    const operation *operation;
    mpz_t a, b, c;
} baseline;

typedef struct calculator {
    const operation *operation;
    arith ar;
    session session;
} calculator;

static bool run_gmp(void *state, uint64_t repeats) {
    baseline *const g = state;
    for (uint64_t i = 0; i < repeats; i++)
        g->operation->with_gmp(g->c, g->a, g->b);
    return true;
}

static bool run_loop(void *state, uint64_t repeats) {
    calculator *const c = state;
    char loop[80];
    const int length = snprintf(loop, sizeof loop, "for (i = 0; i < %" PRIu64 "; i++) { %s }",
                                repeats, c->operation->statement);
    session_run_text(&c->session, "<bench>", (text){loop, (size_t)length}, false);
    return c->session.report.errors == 0 && !c->session.is_over;
}

static num *variable(calculator *c, const char *name) {
    symbol *const s = symbols_intern(&c->session.program.symbols, (text){name, strlen(name)});
    return s != NULL ? &s->variable.number : NULL;
}

static bool assign(calculator *c, const char *name, mpz_srcptr number) {
    big view = big_view(mpz_limbs_read(number), mpz_size(number), false);
    num *const r = variable(c, name);
    return r != NULL && num_take_big(&c->ar, r, &view, 0);
}

static bool agrees_with_gmp(calculator *c, baseline *g) {
    num_view views[2];
    mpz_t b, result;
    g->operation->with_gmp(g->c, g->a, big_as_mpz(b, num_coefficient(&views[0], variable(c, "b"))));
    return mpz_cmp(g->c, big_as_mpz(result, num_coefficient(&views[1], variable(c, "c")))) == 0;
}

static void randomise(mpz_ptr r, uint64_t bits, uint64_t *state) {
    const size_t limbs = (bits + 63) / 64;
    race_fill(mpz_limbs_write(r, (mp_size_t)limbs), limbs, state);
    mpz_limbs_finish(r, (mp_size_t)limbs);
    mpz_tdiv_r_2exp(r, r, bits);
    mpz_setbit(r, bits - 1);
    mpz_setbit(r, 0);
}

static bool race_at(const operation *op, uint64_t bits, calculator *calculators, size_t count) {
    baseline g = {.operation = op};
    mpz_inits(g.a, g.b, g.c, NULL);
    uint64_t state = bits;
    randomise(g.a, bits * op->left_factor, &state);
    randomise(g.b, bits, &state);
    racer racers[1 + CALCULATORS] = {{.run = run_gmp, .state = &g}};
    served loops[CALCULATORS];
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        calculators[i].operation = op;
        loops[i] = (served){&calculators[i].ar, run_loop, &calculators[i]};
        racers[1 + i] = served_racer(&loops[i]);
        ok = ok && assign(&calculators[i], "a", g.a) && assign(&calculators[i], "b", g.b);
    }
    ok = ok && race(racers, 1 + count, 0.25);
    for (size_t i = 0; i < count; i++)
        ok = ok && agrees_with_gmp(&calculators[i], &g);
    if (ok)
        table_row(racers, 1 + count, "%" PRIu64 " bits", bits);
    mpz_clears(g.a, g.b, g.c, NULL);
    return ok;
}

static bool race_all(arith *ar, calculator *calculators) {
    const char *const names[] = {"GMP", dot_ctx_engine(ar->dot), "scalar"};
    for (const operation *op = operations; op < operations + sizeof operations / sizeof *op; op++) {
        const size_t count = op->races_scalar && strcmp(names[1], names[2]) != 0 ? CALCULATORS : 1;
        table_begin(op->title, "size", names, 1 + count);
        for (const uint64_t *bits = op->bits; *bits != 0; bits++)
            if (!race_at(op, *bits, calculators, count))
                return fault_raise(&ar->fault,
                                   "%s failed, or differs from GMP, at %" PRIu64 " bits",
                                   op->statement, *bits);
    }
    return true;
}

bool bench_operators(arith *ar, const char *engine) {
    calculator calculators[CALCULATORS];
    size_t opened = 0;
    bool ok = true;
    while (ok && opened < CALCULATORS) {
        calculator *const c = &calculators[opened];
        ok = arith_open(&c->ar, opened == 0 ? engine : "scalar", 1, NULL);
        ok = session_open(&c->session, &c->ar, &SESSION_DEFAULTS, stdout) && ok;
        ar->fault = c->ar.fault;
        opened++;
    }
    ok = ok && race_all(ar, calculators);
    while (opened-- > 0) {
        session_close(&calculators[opened].session);
        arith_close(&calculators[opened].ar);
    }
    return ok;
}
