/* The other side of real_functions.py: its loop, in C, on FLINT's Arb. FLINT is no dependency of
 * the build, so the few declarations that are needed stand here.
 *
 * usage: arb-loop FUNCTION PLACES COUNT CHECKED_PLACES */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct arb {
    long words[6];
} arb;

typedef void arb_function(arb *r, const arb *x, long bits);
arb_function arb_exp, arb_log, arb_sin, arb_atan, arb_floor;
void arb_sqrt_ui(arb *r, unsigned long x, long bits);
void arb_div_ui(arb *r, const arb *x, unsigned long y, long bits);
void arb_ui_pow_ui(arb *r, unsigned long x, unsigned long y, long bits);
void arb_add(arb *r, const arb *x, const arb *y, long bits);
void arb_mul(arb *r, const arb *x, const arb *y, long bits);
void arb_get_mid_arb(arb *r, const arb *x);
int arb_get_unique_fmpz(long *r, const arb *x);
unsigned long fmpz_fdiv_ui(const long *x, unsigned long modulus);

int main(int argc, char **argv) {
    if (argc != 5)
        return EXIT_FAILURE;
    arb_function *const f = strcmp(argv[1], "exp") == 0   ? arb_exp
                            : strcmp(argv[1], "ln") == 0  ? arb_log
                            : strcmp(argv[1], "sin") == 0 ? arb_sin
                                                          : arb_atan;
    const long bits = (long)(strtod(argv[2], NULL) * 3.3219281) + 4;
    const unsigned long count = strtoul(argv[3], NULL, 10);
    arb x = {0}, step = {0}, term = {0}, sum = {0};
    arb_sqrt_ui(&x, 2, bits);
    arb_div_ui(&x, &x, 4, bits);
    arb_sqrt_ui(&step, 7, bits);
    arb_div_ui(&step, &step, count + 1, bits);
    for (unsigned long i = 0; i < count; i++) {
        arb_add(&x, &x, &step, bits);
        f(&term, &x, bits);
        arb_add(&sum, &sum, &term, bits);
    }
    arb_ui_pow_ui(&term, 10, strtoul(argv[4], NULL, 10), bits);
    arb_mul(&sum, &sum, &term, bits);
    arb_get_mid_arb(&sum, &sum);
    arb_floor(&sum, &sum, bits);
    long whole = 0;
    if (!arb_get_unique_fmpz(&whole, &sum))
        return EXIT_FAILURE;
    printf("%lu\n", fmpz_fdiv_ui(&whole, 1000000000000000));
    return EXIT_SUCCESS;
}
