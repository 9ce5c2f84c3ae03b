/* Powers are taken of magnitudes, and then given their sign. */
#include "builtin/modexp.h"

#include "base/memory.h"
#include "runtime/arithmetic.h"
#include "theory/modular.h"

enum { BASE, EXPONENT, MODULUS, OPERAND_COUNT, RESULTS = OPERAND_COUNT, HOW_MANY };

static const char MODULUS_NEEDS[] = "not be zero";
static const char BASE_NEEDS[] = "share no factor with the modulus to have a negative power";

static bool is_zero_modulus(size_t role, const big *operand) {
    return role == MODULUS && operand->size == 0;
}

typedef struct power_operands {
    big magnitudes[OPERAND_COUNT]; /* borrowed */
    bool negative[OPERAND_COUNT];
} power_operands;

static void set_operand(power_operands *p, size_t role, const big *operand) {
    p->magnitudes[role] = big_magnitude(operand);
    p->negative[role] = operand->negative;
}

/* For a negative exponent, the base gives way to its inverse, which is kept in `inverse`. */
static bool invert_if_needed(arith *ar, bool *possible, big *inverse, power_operands *p) {
    *possible = true;
    if (!p->negative[EXPONENT])
        return true;
    if (!modular_inverse(ar, inverse, possible, &p->magnitudes[BASE], &p->magnitudes[MODULUS]))
        return false;
    p->magnitudes[BASE] = big_magnitude(inverse);
    return true;
}

/* As with %, a remainder has the sign of b^e, and under -x that of the modulus. In bc mode b^0 is 1
 * even modulo 1. */
static bool finish_power(const invocation *in, big *power, const power_operands *p) {
    const big *const exponent = &p->magnitudes[EXPONENT];
    const bool is_negative = p->negative[BASE] && big_limb(exponent, 0) % 2 == 1;
    if (!in->rt->is_exact && exponent->size == 0)
        return big_set_limb(in->ar, power, 1);
    if (in->rt->is_exact && is_negative != p->negative[MODULUS] && power->size > 0 &&
        !big_sub(in->ar, power, power, &p->magnitudes[MODULUS]))
        return false;
    if (is_negative)
        big_negate(power);
    return true;
}

bool run_modexp(invocation *in) {
    power_operands p;
    for (size_t role = 0; role < OPERAND_COUNT; role++) {
        const big *const operand = integer_at(in, role);
        if (operand == NULL)
            return false;
        if (is_zero_modulus(role, operand))
            return refuse_argument(in, role, MODULUS_NEEDS);
        set_operand(&p, role, operand);
    }
    bool possible;
    if (!invert_if_needed(in->ar, &possible, in->scratch, &p))
        return false;
    if (!possible)
        return refuse_argument(in, BASE, BASE_NEEDS);
    const big *const m = p.magnitudes;
    return give_answer(in,
                       modular_pow(in->ar, in->answer, &m[BASE], &m[EXPONENT], &m[MODULUS]) &&
                           finish_power(in, in->answer, &p),
                       0);
}

/* modexp_each copies this many rows at a time out of the arrays. */
enum { CHUNK_ROWS = 4096 };

typedef struct power_row {
    value elements[OPERAND_COUNT];
    integer_part integers[OPERAND_COUNT];
    power_operands operands;
    big inverse, power;
} power_row;

typedef struct element_name {
    char text[32];
} element_name;

static element_name name_of(size_t role, size_t index) {
    element_name name;
    snprintf(name.text, sizeof name.text, "%c[%zu]", "bem"[role], index);
    return name;
}

static bool refuse_element(arith *ar, const power_row *row, size_t role, size_t index,
                           const char *requirement) {
    const value *const element = &row->elements[role];
    const element_name name = name_of(role, index);
    return value_is_num(element)
               ? refuse_number(ar, name.text, requirement, &element->number)
               : fault_raise(&ar->fault, "%s must %s, but it is a string", name.text, requirement);
}

static bool load_operand(invocation *in, power_row *row, size_t role, size_t index) {
    value *const element = &row->elements[role];
    array source = *in->call->arguments[role].elements; /* reading must not lengthen the array */
    bool integer = false;
    if (!array_load(in->ar, element, &source, index) ||
        (value_form(element) == VALUE_EXACT &&
         !value_require_integer(in->rt, &element->number, element, name_of(role, index).text)) ||
        (value_is_num(element) && !num_is_integer(in->ar, &integer, &element->number)))
        return false;
    if (!integer)
        return refuse_element(in->ar, row, role, index, "be an integer");
    const big *const operand = integer_part_of(in->ar, &row->integers[role], &element->number);
    if (operand == NULL)
        return false;
    set_operand(&row->operands, role, operand);
    return !is_zero_modulus(role, operand) ||
           refuse_element(in->ar, row, role, index, MODULUS_NEEDS);
}

static bool load_row(invocation *in, power_row *row, size_t index) {
    for (size_t role = 0; role < OPERAND_COUNT; role++) {
        if (!load_operand(in, row, role, index))
            return false;
    }
    bool possible;
    return invert_if_needed(in->ar, &possible, &row->inverse, &row->operands) &&
           (possible || refuse_element(in->ar, row, BASE, index, BASE_NEEDS));
}

static bool power_chunk(invocation *in, value *results, power_row *rows, modular_job *jobs,
                        size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!load_row(in, &rows[i], first + i))
            return false;
        const big *const m = rows[i].operands.magnitudes;
        jobs[i] = (modular_job){&rows[i].power, &m[BASE], &m[EXPONENT], &m[MODULUS]};
    }
    bool ok = arith_poll(in->ar) && modular_pow_each(in->ar, jobs, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = finish_power(in, &rows[i].power, &rows[i].operands) &&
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
        big_free(&rows[i].inverse);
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
