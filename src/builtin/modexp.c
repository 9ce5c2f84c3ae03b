/* Powers are taken of magnitudes, and then given the sign of b^e. */
#include "builtin/modexp.h"

#include "base/memory.h"
#include "theory/modular.h"

enum { BASE, EXPONENT, MODULUS, OPERAND_COUNT, RESULTS = OPERAND_COUNT, HOW_MANY };

/* What an operand must be and is not, or NULL. */
static const char *unmet_requirement(size_t role, const big *operand) {
    return role == EXPONENT && operand->negative   ? "not be negative"
           : role == MODULUS && operand->size == 0 ? "not be zero"
                                                   : NULL;
}

typedef struct power_operands {
    big magnitudes[OPERAND_COUNT]; /* borrowed */
    bool negative_base;
} power_operands;

static void set_operand(power_operands *p, size_t role, const big *operand) {
    p->magnitudes[role] = big_magnitude(operand);
    if (role == BASE)
        p->negative_base = operand->negative;
}

/* b^0 is 1 even modulo 1. */
static bool finish_power(arith *ar, big *power, const power_operands *p) {
    const big *const exponent = &p->magnitudes[EXPONENT];
    if (exponent->size == 0)
        return big_set_limb(ar, power, 1);
    if (p->negative_base && exponent->limbs[0] % 2 == 1)
        big_negate(power);
    return true;
}

bool run_modexp(invocation *in) {
    power_operands p;
    for (size_t role = 0; role < OPERAND_COUNT; role++) {
        const big *const operand = integer_at(in, role);
        if (operand == NULL)
            return false;
        if (unmet_requirement(role, operand) != NULL)
            return refuse_argument(in, role, unmet_requirement(role, operand));
        set_operand(&p, role, operand);
    }
    const big *const m = p.magnitudes;
    return give_answer(in,
                       modular_pow(in->ar, in->answer, &m[BASE], &m[EXPONENT], &m[MODULUS]) &&
                           finish_power(in->ar, in->answer, &p),
                       0);
}

/* modexp_each copies this many rows at a time out of the arrays. */
enum { CHUNK_ROWS = 4096 };

typedef struct power_row {
    value elements[OPERAND_COUNT];
    integer_part integers[OPERAND_COUNT];
    power_operands operands;
    big power;
} power_row;

static bool load_operand(invocation *in, power_row *row, size_t role, size_t index) {
    value *const element = &row->elements[role];
    array source = *in->call->arguments[role].elements; /* reading must not lengthen the array */
    bool integer = false;
    if (!array_load(in->ar, element, &source, index) ||
        (value_is_number(element) && !num_is_integer(in->ar, &integer, &element->number)))
        return false;
    const char *unmet = "be an integer";
    if (integer) {
        const big *const operand = integer_part_of(in->ar, &row->integers[role], &element->number);
        if (operand == NULL)
            return false;
        set_operand(&row->operands, role, operand);
        unmet = unmet_requirement(role, operand);
        if (unmet == NULL)
            return true;
    }
    char name[32];
    snprintf(name, sizeof name, "%c[%zu]", "bem"[role], index);
    return value_is_number(element)
               ? refuse_number(in->ar, name, unmet, &element->number)
               : fault_raise(&in->ar->fault, "%s must %s, but it is a string", name, unmet);
}

static bool power_chunk(invocation *in, value *results, power_row *rows, modular_job *jobs,
                        size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t role = 0; role < OPERAND_COUNT; role++) {
            if (!load_operand(in, &rows[i], role, first + i))
                return false;
        }
        const big *const m = rows[i].operands.magnitudes;
        jobs[i] = (modular_job){&rows[i].power, &m[BASE], &m[EXPONENT], &m[MODULUS]};
    }
    bool ok = arith_poll(in->ar) && modular_pow_each(in->ar, jobs, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = finish_power(in->ar, &rows[i].power, &rows[i].operands) &&
             num_take_big(in->ar, &results[first + i].number, &rows[i].power, 0);
    return ok;
}

static bool power_all(invocation *in, value *results, size_t count) {
    const size_t room = count < CHUNK_ROWS ? count : CHUNK_ROWS;
    power_row *const rows = mem_zeroed(room, sizeof *rows);
    modular_job *const jobs = mem_zeroed(room, sizeof *jobs);
    bool ok = (rows != NULL && jobs != NULL) || fault_no_memory(&in->ar->fault);
    for (size_t first = 0; ok && first < count; first += room)
        ok = power_chunk(in, results, rows, jobs, first,
                         count - first < room ? count - first : room);
    for (size_t i = 0; rows != NULL && i < room; i++) {
        for (size_t role = 0; role < OPERAND_COUNT; role++) {
            value_free(&rows[i].elements[role]);
            num_free(&rows[i].integers[role].cut);
        }
        big_free(&rows[i].power);
    }
    mem_free(rows);
    mem_free(jobs);
    return ok;
}

/* Nothing is stored until every power is known, since r[] may be an operand. */
bool run_modexp_each(invocation *in) {
    int64_t n;
    bool integer;
    if (!num_to_int64(in->ar, &n, number_at(in, HOW_MANY)) ||
        !num_is_integer(in->ar, &integer, number_at(in, HOW_MANY)))
        return false;
    if (!integer || n < 0 || n > ARRAY_MAX_INDEX + 1)
        return refuse_argument(in, HOW_MANY, "be an integer from 0 to 16777216");
    const size_t count = (size_t)n;
    value *const results = mem_zeroed(count, sizeof *results);
    if (results == NULL)
        return fault_no_memory(&in->ar->fault);
    bool ok = power_all(in, results, count);
    for (size_t i = 0; i < count; i++) {
        ok = ok && array_store(in->ar, in->call->arguments[RESULTS].elements, i, &results[i]);
        if (results[i].number.heap != NULL) /* so that untouched pages stay untouched */
            value_free(&results[i]);
    }
    mem_free(results);
    return ok && give_count(in, count);
}
