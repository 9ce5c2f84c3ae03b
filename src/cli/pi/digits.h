/* Pi as text. */
#ifndef CLI_PI_DIGITS_H
#define CLI_PI_DIGITS_H

#include "integer/arith.h"

typedef struct pi_request {
    uint64_t places;
    uint32_t base; /* 10 or 16 */
    bool verify;
    bool shows_progress;
} pi_request;

/* What the text holds besides its places: "3." and a newline. */
enum { PI_FRAME_BYTES = 3 };

/* Refuses a request that cannot fit in memory. */
bool pi_fits(fault *f, double places, uint32_t base);

/* The line to print, without a NUL, for mem_free; or NULL. */
char *pi_text(arith *ar, const pi_request *request);

#endif
