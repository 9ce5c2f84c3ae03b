/* Functions of short fractions to many limbs, by binary splitting on libdot.
 * Each result is the true value times B^limbs, at most SERIES_ERROR off. */
#ifndef REAL_SERIES_CONSTANTS_H
#define REAL_SERIES_CONSTANTS_H

#include "real/ball.h"

/* The peak is for each limb of the result. */
enum { SERIES_ERROR = 4, SERIES_PEAK_BYTES = 160 };

bool series_pi(arith *ar, big *r, size_t limbs);

/* Whether x is a short fraction whose series is expected to be the quickest way to that many bits.
 */
bool series_exp_is_quicker(short_ratio x, uint64_t bits);
bool series_log_is_quicker(short_ratio x, uint64_t bits);
bool series_sin_is_quicker(short_ratio x, uint64_t bits);
bool series_atan_is_quicker(short_ratio x, uint64_t bits);

/* For x != 0, and for x > 0 other than 1. */
bool series_exp(arith *ar, big *r, short_ratio x, size_t limbs);
bool series_log(arith *ar, big *r, short_ratio x, size_t limbs);

/* sin(x / 2^halvings), for an argument other than 0 that is at most 1 in magnitude. */
bool series_sin(arith *ar, big *r, short_ratio x, uint32_t halvings, size_t limbs);

/* The arctangent of |x| or of 1 / |x|, whichever is the less, for x != 0. */
bool series_atan(arith *ar, big *r, short_ratio x, size_t limbs);

/* atan(u / 2^point), or else atanh, for an argument other than 0 that is at most 1/4 in magnitude.
 */
bool series_small_arc(arith *ar, big *r, bool circular, const big *u, uint64_t point, size_t limbs);

#endif
