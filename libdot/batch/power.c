/* Fixed-window exponentiation, a vector of powers at a time. Every window costs the same squarings
 * and one product, and reads the whole table. */
#include "batch/montgomery.h"
#include "context.h"
#include "rounding.h"

#include <string.h>

typedef struct group {
    const dot_power *powers;
    size_t count; /* at most the lanes */
    size_t exponent_bits;
    dot_shape shape;
    uint32_t window;
} group;

/* Weighs the table's products, and reading it for every window, against the products saved. Costs
 * are in thirds of a row of digit products. */
static uint32_t best_window(size_t digits, size_t exponent_bits) {
    const double product = 6.0 * (double)digits + 24, entry = 1.2;
    uint32_t best = 1;
    double least = 0;
    for (uint32_t window = 1; UINT32_C(1) << window <= DOT_MAX_TABLE; window++) {
        const double entries = (double)(UINT32_C(1) << window);
        const double cost =
            entries * product + (double)exponent_bits / window * (product + entries * entry);
        if (window == 1 || cost < least) {
            best = window;
            least = cost;
        }
    }
    return best;
}

static group plan_group(const dot_ctx *ctx, const dot_power *powers, size_t count) {
    group g = {.powers = powers, .count = count};
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (powers[i].size > size)
            size = powers[i].size;
        if (powers[i].exponent_bits > g.exponent_bits)
            g.exponent_bits = powers[i].exponent_bits;
    }
    g.shape = dot_shape_for(ctx, size);
    g.window = best_window(g.shape.digits, g.exponent_bits);
    return g;
}

/* r = the table's entry for the window that starts at that bit of each exponent. */
static void look_up(const group *g, uint64_t *r, const uint64_t *table, size_t position) {
    uint64_t index[DOT_MAX_LANES] = {0};
    for (size_t lane = 0; lane < g->count; lane++) {
        const size_t bits = g->powers[lane].exponent_bits;
        if (position >= bits)
            continue;
        const uint32_t width =
            bits - position < g->window ? (uint32_t)(bits - position) : g->window;
        index[lane] = dot_bit_field(g->powers[lane].exponent, (bits + 63) / 64, position, width);
    }
    g->shape.kernels->select(r, table, (size_t)1 << g->window, index, g->shape.digits);
}

/* Entry i becomes base^i. The first two are zero on entry, as are lanes that have no power. */
static void fill_table(const group *g, const dot_ring *ring, uint64_t *table) {
    const size_t words = g->shape.words;
    for (size_t lane = 0; lane < g->count; lane++) {
        table[lane] = 1;
        dot_lane_set(&g->shape, table + words, lane, g->powers[lane].base, g->powers[lane].size);
    }
    g->shape.kernels->encode(table, 2 * g->shape.digits);
    dot_ring_enter(ring, table, table);
    dot_ring_enter(ring, table + words, table + words);
    for (size_t i = 2; i < (size_t)1 << g->window; i++) {
        const size_t part = i % 2 == 0 ? i / 2 : 1;
        dot_ring_mul(ring, table + i * words, table + part * words, table + (i - part) * words);
    }
}

static bool climb(const dot_ctx *ctx, const group *g, const dot_ring *ring, uint64_t *power,
                  uint64_t *factor, const uint64_t *table) {
    size_t position = g->exponent_bits > 0 ? (g->exponent_bits - 1) / g->window * g->window : 0;
    look_up(g, power, table, position);
    while (!dot_cancelled(ctx)) {
        if (position == 0)
            return true;
        position -= g->window;
        for (uint32_t i = 0; i < g->window; i++)
            dot_ring_mul(ring, power, power, power);
        look_up(g, factor, table, position);
        dot_ring_mul(ring, power, power, factor);
    }
    return false;
}

static dot_status raise_group(dot_ctx *ctx, const group *g, dot_method method) {
    const dot_shape *shape = &g->shape;
    const size_t words = shape->words, entries = (size_t)1 << g->window;
    const size_t total = (DOT_CONSTANT_SLICES + entries + 2) * words + dot_ring_scratch(shape);
    uint64_t *constants = dot_scratch(ctx, total * sizeof *constants);
    if (constants == NULL)
        return DOT_NO_MEMORY;
    uint64_t *table = constants + DOT_CONSTANT_SLICES * words;
    uint64_t *power = table + entries * words, *factor = power + words;
    const dot_ring ring = {shape, constants, method, factor + words};

    memset(constants, 0, (DOT_CONSTANT_SLICES + 2) * words * sizeof *constants);
    for (size_t lane = 0; lane < g->count; lane++)
        dot_ring_prepare(ctx, shape, constants, lane, g->powers[lane].modulus, g->powers[lane].size,
                         ring.scratch);
    shape->kernels->encode(constants, DOT_CONSTANT_SLICES * shape->digits);
    fill_table(g, &ring, table);
    const bool finished = climb(ctx, g, &ring, power, factor, table);
    if (finished) {
        dot_ring_leave(&ring, power, power);
        shape->kernels->decode(power, shape->digits);
        for (size_t lane = 0; lane < g->count; lane++)
            dot_lane_get(shape, g->powers[lane].result, g->powers[lane].size, power, lane);
    }
    memset(constants, 0, total * sizeof *constants); /* the scratch outlives the secrets */
    return finished ? DOT_OK : DOT_CANCELLED;
}

dot_status dot_batch_pow(dot_ctx *ctx, const dot_power *powers, size_t count, dot_method method) {
    if (!dot_method_is_valid(method))
        return DOT_INVALID;
    for (size_t i = 0; i < count; i++)
        if (!dot_size_is_valid(powers[i].size) || powers[i].modulus[0] % 2 == 0)
            return DOT_INVALID;
    const size_t lanes = dot_batch_lanes(ctx);
    const uint64_t rounding = dot_swap_rounding(DOT_DEFAULT_ROUNDING);
    dot_status status = DOT_OK;
    for (size_t i = 0; i < count && status == DOT_OK; i += lanes) {
        const group g = plan_group(ctx, powers + i, count - i < lanes ? count - i : lanes);
        status = raise_group(ctx, &g, method);
    }
    dot_swap_rounding(rounding);
    return status;
}
