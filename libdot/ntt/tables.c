/* Let R(j) be the root of unity that turns by pi / 2^j. The whole product is taken modulo
 * x^n - R(0), or x^n - R(1) over the complex numbers, and its node k at depth d has
 *
 *     u = R(d + 2), or R(d + 3), times R(t + 2) for each bit t that is set in k.
 *
 * A lane is the top bits of k. All arithmetic here is on integers, so the rounding mode is moot. */
#include "ntt/tables.h"

#include "context.h"

#include <string.h>

typedef struct dot_ntt_table {
    size_t bytes;
    _Alignas(64) double values[];
} dot_ntt_table;

/* A complex number times 2^62, or a residue and its inverse. */
typedef struct unit {
    int64_t first, second;
} unit;

enum { COMPLEX = NTT_PRIMES, FRACTION_BITS = 62, ROOTS = NTT_MAX_DEPTH + 3 };

/* The four greatest primes c 2^32 + 1 below 7/8 2^50. */
static const int64_t primes[NTT_PRIMES] = {0x37ffc00000001, 0x37ff500000001, 0x37fda00000001,
                                           0x37fd700000001};
static const int64_t non_squares[NTT_PRIMES] = {3, 7, 7, 7};

/* R(j), to the nearest. An entry is a product of at most 21 of these or their cubes, each of which
 * adds an error under 3 2^-62. Rounding its parts to 53 bits leaves it within 0.84 2^-53. */
static const unit complex_roots[] = {
    {-4611686018427387904, 0},
    {0, 4611686018427387904},
    {3260954456333195553, 3260954456333195553},
    {4260642322793532497, 1764815834521887442},
    {4523073764714963030, 899695310372275547},
    {4589479489746651964, 452024275624069880},
    {4606131040650197959, 226284707652502141},
    {4610297064819661174, 113176440454146016},
    {4611338766951757487, 56592481536850979},
    {4611599204741358747, 28296773447188932},
    {4611664314954810277, 14148453308909941},
    {4611680592556051597, 7074234977634094},
    {4611684661959354334, 3537118529214896},
    {4611685679310367043, 1768559394657194},
    {4611685933648131909, 884279713584815},
    {4611685997232573857, 442139858824435},
    {4611686013128684389, 221069929666221},
    {4611686017102712025, 110534964864861},
    {4611686018096218934, 55267482436399},
    {4611686018344595662, 27633741218696},
    {4611686018406689843, 13816870609410},
    {4611686018422213389, 6908435304713},
    {4611686018426094275, 3454217652357},
    {4611686018427064497, 1727108826179},
};

static int64_t mul_mod(int64_t x, int64_t y, int64_t p) {
    return (int64_t)((unsigned __int128)x * (uint64_t)y % (uint64_t)p);
}

static int64_t pow_mod(int64_t x, int64_t exponent, int64_t p) {
    int64_t power = 1;
    for (; exponent > 0; exponent /= 2, x = mul_mod(x, x, p))
        if (exponent % 2 == 1)
            power = mul_mod(power, x, p);
    return power;
}

static inline unit times(size_t field, unit x, unit y) {
    if (field != COMPLEX)
        return (unit){mul_mod(x.first, y.first, primes[field]),
                      mul_mod(x.second, y.second, primes[field])};
    const int64_t half = INT64_C(1) << (FRACTION_BITS - 1);
    const __int128 re = (__int128)x.first * y.first - (__int128)x.second * y.second;
    const __int128 im = (__int128)x.first * y.second + (__int128)x.second * y.first;
    return (unit){(int64_t)((re + half) >> FRACTION_BITS), (int64_t)((im + half) >> FRACTION_BITS)};
}

static inline double entry(size_t field, int64_t x) {
    enum { SPARE_BITS = FRACTION_BITS - 53 };
    if (field != COMPLEX)
        return (double)(x > primes[field] / 2 ? x - primes[field] : x);
    return (double)((x + (1 << (SPARE_BITS - 1))) >> SPARE_BITS) * 0x1p-53;
}

/* roots[power - 1][j] = R(j)^power. */
static void find_roots(unit roots[3][ROOTS], size_t field) {
    size_t count = ROOTS;
    if (field == COMPLEX) {
        count = sizeof complex_roots / sizeof *complex_roots;
        memcpy(roots[0], complex_roots, sizeof complex_roots);
    } else {
        const int64_t p = primes[field];
        const int64_t finest = pow_mod(non_squares[field], p >> ROOTS, p);
        roots[0][ROOTS - 1] = (unit){finest, pow_mod(finest, (INT64_C(1) << ROOTS) - 1, p)};
        for (size_t j = ROOTS - 1; j > 0; j--)
            roots[0][j - 1] = times(field, roots[0][j], roots[0][j]);
    }
    for (size_t j = 1; j < count; j++) {
        roots[1][j] = roots[0][j - 1];
        roots[2][j] = times(field, roots[0][j], roots[0][j - 1]);
    }
}

/* Writes `value` times factors[t] for each bit t of k, for each k below 2^bits, `step` apart, with
 * the second part `gap` after the first. */
static void fill(double *out, size_t step, size_t gap, size_t field, unit value,
                 const unit *factors, uint32_t bits) {
    out[0] = entry(field, value.first);
    out[gap] = entry(field, value.second);
    for (uint32_t t = 0; t < bits; t++)
        fill(out + (step << t), step, gap, field, times(field, value, factors[t]), factors, t);
}

static dot_ntt_table *new_table(const dot_ctx *ctx, size_t value_bytes) {
    const size_t bytes = sizeof(dot_ntt_table) + value_bytes;
    dot_ntt_table *table = dot_allocate(ctx, bytes);
    if (table != NULL)
        table->bytes = bytes;
    return table;
}

static dot_ntt_table *build_prime(const dot_ctx *ctx, size_t field, unit roots[3][ROOTS]) {
    dot_ntt_table *table = new_table(ctx, sizeof(dot_ntt_prime));
    if (table == NULL)
        return NULL;
    const int64_t p = primes[field];
    dot_ntt_prime prime = {
        .p = (double)p, .quarter_turn = entry(field, roots[0][1].first), .cofactor = {1}};
    int64_t cofactor = 1;
    for (size_t other = 0; other < NTT_PRIMES; other++) {
        if (other != field) {
            cofactor = mul_mod(cofactor, primes[other], p);
            dot_mul_limb(ctx, prime.cofactor, prime.cofactor, 3, (dot_limb)primes[other]);
        }
    }
    prime.cofactor_inverse = entry(field, pow_mod(cofactor, p - 2, p));
    double low[NTT_LOW_TWIDDLES * 3 * 2];
    for (size_t power = 0; power < 3; power++)
        fill(low + 2 * power, 3 * 2, 1, field, (unit){1, 1}, roots[power] + 2,
             __builtin_ctz(NTT_LOW_TWIDDLES));
    memcpy(prime.low, low, sizeof low);
    memcpy(table->values, &prime, sizeof prime);
    return table;
}

/* The pass that a slot's table serves. With 8 lanes and 5 levels, the passes and their slots are:
 *
 *     across the lanes   level 0, by two     NTT_ACROSS_2
 *                        level 1, by four    NTT_ACROSS_4
 *     within each lane   level 0, by four    NTT_PASS + 1
 *                        level 2, by four    NTT_PASS + 3
 *                        level 4, by two     NTT_PASS + 4
 *
 * A pass within the lanes starts at an even level, so its slot tells its radix too. */
typedef struct pass {
    bool across, by_four;
    uint32_t level; /* at which it starts */
} pass;

static pass pass_of_slot(const dot_ntt_ring *ring, uint32_t slot) {
    if (slot == NTT_ACROSS_2)
        return (pass){.across = true};
    if (slot == NTT_ACROSS_4)
        return (pass){.across = true, .by_four = true, .level = ring->lane_bits % 2};
    const uint32_t last_level = slot - NTT_PASS;
    return (pass){.by_four = last_level % 2 == 1, .level = last_level / 2 * 2};
}

static dot_ntt_table *build(const dot_ctx *ctx, const dot_ntt_ring *ring, size_t field,
                            uint32_t slot) {
    unit roots[3][ROOTS];
    find_roots(roots, field);
    if (field < NTT_PRIMES && slot == NTT_PRIME)
        return build_prime(ctx, field, roots);

    const pass p = pass_of_slot(ring, slot);
    const uint32_t level = p.level;
    const uint32_t lane_bits = p.across ? 0 : ring->lane_bits; /* levels that the lanes stand for */
    const uint32_t low_bits = ring->complex ? 0 : __builtin_ctz(NTT_LOW_TWIDDLES);
    const uint32_t node_bits = level > low_bits ? level - low_bits : 0;
    const size_t lanes = (size_t)1 << ring->lane_bits;
    const size_t powers = p.by_four ? 3 : 1;
    dot_ntt_table *table = new_table(ctx, (powers * 2 * lanes * sizeof(double)) << node_bits);
    for (size_t i = 0; table != NULL && i < powers; i++) {
        const unit *factors = roots[p.by_four ? i : 1] + 2;
        for (size_t lane = 0; lane < lanes; lane++) {
            unit value = factors[level + lane_bits + ring->complex];
            for (uint32_t t = 0; t < lane_bits; t++)
                if (lane >> t & 1)
                    value = times(field, value, factors[level + t]);
            fill(table->values + 2 * i * lanes + lane, powers * 2 * lanes, lanes, field, value,
                 factors + low_bits, node_bits);
        }
    }
    return table;
}

static void free_table(const dot_ctx *ctx, dot_ntt_table *table) {
    if (table != NULL)
        dot_release(ctx, table, table->bytes);
}

/* Takes no lock, which a child process could inherit held. Of two builders the first wins. */
static bool fetch(dot_ctx *ctx, dot_ntt_field *into, const dot_ntt_ring *ring, size_t field,
                  uint32_t slot) {
    dot_ntt_table **shared = &ctx->shared->tables.tables[field][slot];
    dot_ntt_table *table = __atomic_load_n(shared, __ATOMIC_ACQUIRE);
    if (table == NULL) {
        dot_ntt_table *built = build(ctx, ring, field, slot);
        if (built == NULL)
            return false;
        if (__atomic_compare_exchange_n(shared, &table, built, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE))
            table = built;
        else
            free_table(ctx, built);
    }
    into->table[slot] = table->values;
    return true;
}

static bool fetch_field(dot_ctx *ctx, dot_ntt_field *into, const dot_ntt_ring *ring, size_t field,
                        uint32_t levels) {
    bool ok = ring->complex || fetch(ctx, into, ring, field, NTT_PRIME);
    if (ring->lane_bits % 2 == 1)
        ok = ok && fetch(ctx, into, ring, field, NTT_ACROSS_2);
    if (ring->lane_bits >= 2)
        ok = ok && fetch(ctx, into, ring, field, NTT_ACROSS_4);
    /* Every pass splits in four, but for the last of an odd number of levels. */
    for (uint32_t level = 0; ok && level < levels; level += 2)
        ok = fetch(ctx, into, ring, field, NTT_PASS + (level + 1 < levels ? level + 1 : level));
    return ok;
}

dot_status dot_ntt_fields(dot_ctx *ctx, dot_ntt_field *fields, const dot_ntt_ring *ring,
                          uint32_t levels) {
    for (size_t i = 0; i < (ring->complex ? 1 : NTT_PRIMES); i++)
        if (!fetch_field(ctx, &fields[i], ring, ring->complex ? COMPLEX : i, levels))
            return DOT_NO_MEMORY;
    return DOT_OK;
}

void dot_ntt_cache_free(dot_ctx *ctx) {
    for (size_t field = 0; field <= COMPLEX; field++)
        for (size_t slot = 0; slot < NTT_SLOTS; slot++)
            free_table(ctx, ctx->shared->tables.tables[field][slot]);
}
