/* Numbers as text. */
#ifndef DECIMAL_FORMAT_H
#define DECIMAL_FORMAT_H

#include "decimal/num.h"

typedef enum notation { NOTATION_PLAIN, NOTATION_SCIENTIFIC, NOTATION_ENGINEERING } notation;

/* {0} is GNU bc's. All but `leading_zero` apply in base ten only. */
typedef struct num_style {
    bool leading_zero;
    bool grouped; /* a comma between thousands */
    bool fixed;   /* rounded and padded to `places` */
    uint32_t places;
    notation notation;
} num_style;

/* {0} is empty. Not terminated. */
typedef struct num_text {
    char *bytes;
    size_t length, room;
    size_t digit_count; /* as against signs, points, commas and spaces */
} num_text;

/* Replaces the text by a, in a base from 2 to 2^31 - 1, with no line breaks. */
bool num_format(arith *ar, num_text *out, const num *a, uint32_t base, const num_style *style);

/* Writes a != 0 as mantissa * 10^exponent in the style's notation, rounded as the style asks. */
bool num_split_exponent(arith *ar, num *mantissa, int64_t *exponent, const num *a,
                        const num_style *style);

#endif
