/* `openssl-race [ENGINE]` times batch powers against OpenSSL's constant-time pair of powers.
 * OpenSSL gets its Montgomery constants ready-made; libdot works its own out in every call. */
#include "cli/bench/table.h"
#include "dot.h"

#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 8, MOST_LIMBS = 64, BASE = 0, EXPONENT, MODULUS, RESULT, PARTS };

typedef struct contest {
    dot_ctx *dot;
    dot_limb limbs[COUNT][PARTS][MOST_LIMBS];
    dot_power powers[COUNT];
    BN_CTX *openssl;
    BIGNUM *numbers[COUNT][PARTS];
    BN_MONT_CTX *constants[COUNT];
} contest;

static bool run_openssl(void *state, uint64_t repeats) {
    contest *c = state;
    for (uint64_t turn = 0; turn < repeats * COUNT; turn += 2) {
        const size_t i = turn % COUNT;
        BIGNUM **p = c->numbers[i], **q = c->numbers[i + 1];
        if (!BN_mod_exp_mont_consttime_x2(p[RESULT], p[BASE], p[EXPONENT], p[MODULUS],
                                          c->constants[i], q[RESULT], q[BASE], q[EXPONENT],
                                          q[MODULUS], c->constants[i + 1], c->openssl))
            return false;
    }
    return true;
}

static bool run_libdot(void *state, uint64_t repeats) {
    contest *c = state;
    while (repeats-- > 0)
        if (dot_batch_pow(c->dot, c->powers, COUNT, 0) != DOT_OK)
            return false;
    return true;
}

static bool prepare(contest *c, size_t size) {
    uint64_t state = size;
    for (size_t i = 0; i < COUNT; i++) {
        dot_limb(*limbs)[MOST_LIMBS] = c->limbs[i];
        race_fill(limbs[BASE], MOST_LIMBS, &state);
        race_fill(limbs[EXPONENT], MOST_LIMBS, &state);
        race_fill(limbs[MODULUS], MOST_LIMBS, &state);
        limbs[BASE][size - 1] >>= 1;
        limbs[MODULUS][0] |= 1;
        limbs[MODULUS][size - 1] |= UINT64_C(1) << 63;
        c->powers[i] = (dot_power){limbs[RESULT],  limbs[BASE], limbs[EXPONENT],
                                   limbs[MODULUS], size,        64 * size};
        for (size_t part = 0; part < PARTS; part++) {
            c->numbers[i][part] = BN_native2bn((const uint8_t *)limbs[part], (int32_t)(8 * size),
                                               c->numbers[i][part]);
            if (c->numbers[i][part] == NULL)
                return false;
        }
        BN_MONT_CTX_free(c->constants[i]);
        c->constants[i] = BN_MONT_CTX_new();
        if (c->constants[i] == NULL ||
            !BN_MONT_CTX_set(c->constants[i], c->numbers[i][MODULUS], c->openssl))
            return false;
    }
    return true;
}

static bool agree(const contest *c, size_t size) {
    for (size_t i = 0; i < COUNT; i++) {
        uint8_t bytes[8 * MOST_LIMBS];
        if (BN_bn2nativepad(c->numbers[i][RESULT], bytes, (int32_t)(8 * size)) < 0 ||
            memcmp(bytes, c->limbs[i][RESULT], 8 * size) != 0)
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    static const size_t sizes[] = {16, 24, 32, 48, MOST_LIMBS};
    static contest c;
    c.openssl = BN_CTX_new();
    if (c.openssl == NULL || dot_ctx_new(&c.dot, argc > 1 ? argv[1] : NULL, NULL) != DOT_OK) {
        fputs("openssl-race: cannot start that engine\n", stderr);
        return EXIT_FAILURE;
    }
    const char *const names[] = {"OpenSSL", dot_ctx_engine(c.dot)};
    table_begin(OpenSSL_version(OPENSSL_VERSION), "one power", names, 2);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        racer racers[] = {{.run = run_openssl, .state = &c}, {.run = run_libdot, .state = &c}};
        if (!prepare(&c, sizes[i]) || !race(racers, 2, 1) || !agree(&c, sizes[i])) {
            fputs("openssl-race: a power failed, or the results differ\n", stderr);
            return EXIT_FAILURE;
        }
        racers[0].best /= COUNT;
        racers[1].best /= COUNT;
        table_row(racers, 2, "%zu bits", 64 * sizes[i]);
    }
    return EXIT_SUCCESS;
}
