#include "theory/factor/sieve/screen.h"

#include "base/memory.h"
#include "integer/limbs.h"
#include "theory/factor/sieve/strike.h"

#include <assert.h>
#include <string.h>

/* Processors compare signed lanes. Adding SIGN to both sides makes that an unsigned comparison. */
enum { SIGN = 0x8000, WORD_BITS = 64, MOST_WORDS = (1 << 16) / WORD_BITS };

typedef int16_t signed_vector __attribute__((vector_size(2 * SHORT_LANES)));
typedef uint32_t long_vector __attribute__((vector_size(4 * SHORT_LANES), aligned(16), may_alias));
typedef uint16_t double_vector __attribute__((vector_size(4 * SHORT_LANES)));
typedef char byte_vector __attribute__((vector_size(16), may_alias));

static short_vector in_all_lanes(uint64_t x) {
    return (short_vector){0} + (uint16_t)x;
}

bool screen_open(arith *ar, screen *s, const polynomial *q) {
    const factor_base *const base = q->base;
    const size_t vectors = (base->count + WORD_BITS - 1) / WORD_BITS * (WORD_BITS / SHORT_LANES);
    assert(base->settings.unsieved <= MOST_UNSIEVED);
    s->q = q;
    s->tests = mem_aligned(vectors * sizeof *s->tests + base->count * sizeof *s->word_inverses);
    if (s->tests == NULL)
        return fault_no_memory(&ar->fault);
    s->word_inverses = (uint64_t *)(s->tests + vectors);
    for (size_t i = 0; i < base->count; i++) {
        root_test *const test = &s->tests[i / SHORT_LANES];
        const uint32_t most = (base->settings.length - 1) / base->primes[i];
        s->word_inverses[i] = word_inverse(base->primes[i]);
        test->inverse[i % SHORT_LANES] = (uint16_t)s->word_inverses[i];
        test->limit[i % SHORT_LANES] = (uint16_t)(least_size(most, UINT16_MAX) + SIGN);
    }
    for (size_t v = base->count / SHORT_LANES; v < vectors; v++) /* these always miss */
        s->tests[v] = (root_test){.limit = in_all_lanes(SIGN)};
    for (size_t i = 0; i < base->settings.unsieved; i++) {
        s->unsieved[i].inverse = in_all_lanes(s->word_inverses[i]);
        s->unsieved[i].limit = in_all_lanes((BLOCK - 1) / base->primes[i] + SIGN);
    }
    return true;
}

void screen_close(screen *s) {
    mem_free(s->tests);
}

/* All ones in the lanes that are at neither root. */
static inline short_vector misses(const root_test *test, short_vector positions) {
    const short_vector quotient = positions * test->inverse;
    const signed_vector limit = (signed_vector)test->limit;
    return (short_vector)(((signed_vector)(quotient - test->quotients[0]) > limit) &
                          ((signed_vector)(quotient - test->quotients[1]) > limit));
}

/* ---- Lists of bits ---- */

/* The words of a long row of bits that are not 0, each with the number of its bit 0. */
typedef struct sparse_bits {
    uint64_t words[MOST_WORDS + 1];
    uint16_t starts[MOST_WORDS + 1];
} sparse_bits;

/* Gives the new count of words. */
static inline size_t keep_word(sparse_bits *bits, size_t count, uint64_t word, size_t start) {
    bits->words[count] = word;
    bits->starts[count] = (uint16_t)start;
    return count + (word != 0);
}

/* Lists the bits that are set, and counts them. They are taken several at a time, whether there are
 * so many or not, since that is quicker than a branch that cannot be predicted. */
static inline size_t list_bits(uint16_t *list, const sparse_bits *bits, size_t words,
                               size_t at_once) {
    size_t count = 0;
    for (size_t i = 0; i < words && count <= MOST_LISTED - WORD_BITS; i++) {
        uint64_t word = bits->words[i];
        const uint16_t start = bits->starts[i];
        do {
#pragma GCC unroll 4
            for (size_t k = 0; k < at_once; k++) {
                list[count] = (uint16_t)(start + __builtin_ctzll(word | UINT64_C(1) << 63));
                count += word != 0;
                word &= word - 1;
            }
        } while (word != 0);
    }
    return count;
}

static inline uint64_t high_bits(byte_vector bytes) {
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_pmovmskb128(bytes);
#else
    uint64_t halves[2], bits = 0;
    memcpy(halves, &bytes, sizeof halves);
    for (size_t i = 0; i < 2; i++) { /* the product gathers a word's eight in its top byte */
        const uint64_t half =
            __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(halves[i]) : halves[i];
        bits |= (half & UINT64_C(0x8080808080808080)) * UINT64_C(0x0002040810204081) >> 56 << 8 * i;
    }
    return bits;
#endif
}

size_t screen_high_bytes(uint16_t *offsets, const uint8_t *bytes, size_t length) {
    sparse_bits bits;
    size_t words = 0;
    for (size_t at = 0; at < length; at += WORD_BITS) {
        const byte_vector *const v = (const byte_vector *)(bytes + at);
        const uint64_t word =
            high_bits(v[0]) | high_bits(v[1]) << 16 | high_bits(v[2]) << 32 | high_bits(v[3]) << 48;
        words = keep_word(&bits, words, word, at);
    }
    return list_bits(offsets, &bits, words, 2);
}

/* ---- Many positions, and the unsieved primes ---- */

void screen_unsieved(screen *s, short_vector *logs, const short_vector *offsets, size_t vectors,
                     uint32_t begin) {
    const polynomial *const q = s->q;
    const size_t count = q->base->settings.unsieved;
    for (size_t i = 0; i < count; i++) {
        s->unsieved_logs[i] = in_all_lanes(q->logs[i]);
        const uint32_t p = q->base->primes[i], passed = begin == 0 ? 0 : begin % p;
        for (size_t k = 0; k < 2; k++) {
            const uint32_t root = q->roots[k][i] - passed + (q->roots[k][i] < passed ? p : 0);
            s->unsieved[i].quotients[k] = in_all_lanes(root * s->word_inverses[i] + SIGN);
        }
    }
    for (size_t v = 0; v < vectors; v++) {
        short_vector sum = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            sum += s->unsieved_logs[i] & ~misses(&s->unsieved[i], offsets[v]);
        logs[v] = sum;
    }
}

/* ---- One position, and all the primes ---- */

static void refresh(screen *s) {
    const long_vector *const roots[2] = {(const long_vector *)s->q->roots[0],
                                         (const long_vector *)s->q->roots[1]};
    root_test *const tests = s->tests;
    for (size_t v = 0, vectors = s->q->base->count / SHORT_LANES; v < vectors; v++) {
#pragma GCC unroll 2
        for (size_t k = 0; k < 2; k++)
            tests[v].quotients[k] =
                __builtin_convertvector(roots[k][v], short_vector) * tests[v].inverse + SIGN;
    }
    s->is_stale = false;
}

/* A bit for each of 64 primes, which is set unless it misses. */
static inline uint64_t hits_of(const root_test *tests, short_vector position) {
    uint64_t missed = 0;
#pragma GCC unroll 4
    for (size_t v = 0; v < WORD_BITS / SHORT_LANES; v += 2) {
        const union {
            short_vector halves[2];
            double_vector whole;
        } both = {{misses(&tests[v], position), misses(&tests[v + 1], position)}};
        missed |= high_bits(__builtin_convertvector(both.whole, byte_vector)) << v * SHORT_LANES;
    }
    return ~missed;
}

/* The same test modulo 2^64, where it is exact. */
static inline bool is_at_root(const screen *s, size_t i, uint64_t position) {
    const uint64_t first = (position - s->q->roots[0][i]) * s->word_inverses[i];
    const uint64_t second = (position - s->q->roots[1][i]) * s->word_inverses[i];
    return (first < second ? first : second) <= position;
}

size_t screen_primes(screen *s, uint16_t *indices, uint32_t position) {
    if (s->is_stale)
        refresh(s);
    const factor_base *const base = s->q->base;
    const uint8_t *const logs = s->q->logs;
    const short_vector spread = in_all_lanes(position);
    sparse_bits bits;
    size_t words = 0;
    for (size_t i = 0, end = base->count; i < end; i += WORD_BITS)
        words = keep_word(&bits, words, hits_of(s->tests + i / SHORT_LANES, spread), i);
    uint16_t hits[MOST_LISTED];
    const bool is_exact = base->settings.length + base->primes[base->count - 1] <= 1 << 16;
    size_t count = 0;
    for (size_t k = 0, listed = list_bits(hits, &bits, words, 4); k < listed; k++) {
        const uint16_t i = hits[k];
        indices[count] = i;
        count += (is_exact || is_at_root(s, i, position)) & (logs[i] != 0);
    }
    return count;
}
