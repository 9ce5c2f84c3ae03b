/* Fermat's test on five Mersenne numbers at once: 3^(m - 1) mod m is 1 if m is prime.
 *
 *     cc example.c $(pkg-config --cflags --libs libdot) */
#include <dot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 5, LIMBS = 10, LIMB_BITS = 64 };

int main(void) {
    static const size_t bits[COUNT] = {127, 257, 521, 523, 607};
    static const dot_limb one[LIMBS] = {1}, three[LIMBS] = {3};
    static dot_limb moduli[COUNT][LIMBS], exponents[COUNT][LIMBS], results[COUNT][LIMBS];

    dot_ctx *ctx;
    if (dot_ctx_new(&ctx, NULL, NULL) != DOT_OK)
        return EXIT_FAILURE;

    dot_power powers[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        moduli[i][bits[i] / LIMB_BITS] = (dot_limb)1 << bits[i] % LIMB_BITS;
        dot_sub(ctx, moduli[i], moduli[i], LIMBS, one, 1);
        dot_sub(ctx, exponents[i], moduli[i], LIMBS, one, 1);
        const dot_power power = {results[i], three, exponents[i], moduli[i], LIMBS, bits[i]};
        powers[i] = power;
    }
    const dot_status status = dot_batch_pow(ctx, powers, COUNT, 0);
    dot_ctx_free(ctx);
    if (status != DOT_OK)
        return EXIT_FAILURE;

    printf("libdot %s\n", dot_version());
    for (size_t i = 0; i < COUNT; i++)
        printf("2^%zu - 1 is %s\n", bits[i],
               memcmp(results[i], one, sizeof one) == 0 ? "probably prime" : "composite");
    return EXIT_SUCCESS;
}
