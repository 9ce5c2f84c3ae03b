/* curve-rate N B1 CURVES: runs stage 1 on the odd number N, for factoring.py. It prints the CPU
 * seconds that a curve took, and then the sigma, X and Z of one curve, for a check against GMP-ECM.
 */
#include <stdio.h> /* gmp.h declares its printing functions only after this */

#include "batch/curves.h"
#include "theory/factor/ecm.h"

#include <stdlib.h>
#include <time.h>

enum { MOST_LANES = 8, FIRST = 1000, SIGMA_SHIFT = 11 };

static dot_limb results[3][MOST_LANES * (DOT_BATCH_MAX_SIZE + 1)];

static bool race(arith *ar, mpz_srcptr n, const big *multiplier, size_t wanted) {
    const dot_curve_plan plan = {.multiplier = multiplier->limbs,
                                 .multiplier_bits = big_bits(multiplier)};
    const bool never = false;
    const dot_curves curves = {results[0],  results[1], results[2], mpz_limbs_read(n),
                               mpz_size(n), FIRST,      &plan,      &never};
    const clock_t start = clock();
    size_t done = 0;
    for (; done < wanted; done += dot_batch_lanes(ar->dot))
        if (!arith_check(ar, dot_curves_run(ar->dot, &curves)))
            return false;
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    const mp_size_t size = (mp_size_t)mpz_size(n) + 1;
    return gmp_printf("%.9f %d %Nd %Nd\n", seconds / (double)done, FIRST << SIGMA_SHIFT, curves.x,
                      size, curves.z, size) > 0;
}

int main(int argc, char **argv) {
    mpz_t n;
    if (argc < 4 || mpz_init_set_str(n, argv[1], 10) != 0 || mpz_even_p(n) ||
        mpz_size(n) > DOT_BATCH_MAX_SIZE || strtoul(argv[2], NULL, 10) < 2) {
        fputs("usage: curve-rate ODD-NUMBER B1 CURVES [ENGINE]\n", stderr);
        return EXIT_FAILURE;
    }
    arith ar;
    big multiplier = {0};
    const bool ok = arith_open(&ar, argv[4], 1, NULL) &&
                    ecm_multiplier(&ar, &multiplier, strtoul(argv[2], NULL, 10)) &&
                    race(&ar, n, &multiplier, strtoul(argv[3], NULL, 10));
    if (!ok)
        fprintf(stderr, "curve-rate: %s\n", ar.fault.message);
    big_free(&multiplier);
    arith_close(&ar);
    mpz_clear(n);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
