#include "cli/pi/digits.h"

#include "base/memory.h"
#include "cli/pi/progress.h"
#include "cli/pi/verify.h"
#include "integer/fraction.h"
#include "integer/limbs.h"
#include "libdot/threads.h"
#include "real/series/pi.h"

#include <math.h>
#include <string.h>

enum { PEAK_BYTES_PER_LIMB = 176, GUARD_PLACES = 40, SPELLED_AT_ONCE = 1 << 17 };

/* The stages' rough shares of the time. */
enum { SERIES_COST = 76, DIVISION_COST = 12, DIGITS_COST = 12, VERIFY_COST = 60 };

bool pi_fits(fault *f, double places, uint32_t base) {
    const double bytes = places * log2(base) / LIMB_BITS * PEAK_BYTES_PER_LIMB;
    return fault_unless_fits(f, bytes, "the number of digits");
}

static void spell_range(dot_ctx *ctx, void *argument, size_t begin, size_t end) {
    (void)ctx;
    uint8_t *const digits = argument;
    for (size_t i = begin; i < end; i++)
        digits[i] = big_digit_letter(digits[i]);
}

static void spell(const arith *ar, char *text, size_t places) {
    text[0] = '3';
    text[1] = '.';
    dot_spread(ar->dot, spell_range, text + 2, places, SPELLED_AT_ONCE);
    text[2 + places] = '\n';
}

/* The last guard digit may be 1 off. That reaches the places only through a guard of nothing but
 * zeros, or nothing but top digits, and no run so long is known in pi. */
static bool check_guard(arith *ar, const uint8_t *guard, uint32_t base) {
    return (guard[0] != 0 && guard[0] != base - 1) ||
           memcmp(guard, guard + 1, GUARD_PLACES - 1) != 0 ||
           fault_raise(&ar->fault, "the last digit is in doubt: ask for %d more", GUARD_PLACES);
}

/* Conversion destroys its fraction, so it gets a copy if pi is wanted afterwards. */
static bool convert(arith *ar, char **text, big *pi, const pi_request *request) {
    const size_t count = request->places + GUARD_PLACES;
    *text = mem_aligned(count + PI_FRAME_BYTES);
    if (*text == NULL)
        return fault_no_memory(&ar->fault);
    uint8_t *const digits = (uint8_t *)*text + 2;
    const digit_row row = {digits, count, request->base, false};
    big copy = {0};
    big *const fraction = request->verify ? &copy : pi;
    const bool ok = big_copy(ar, fraction, pi) && fraction_to_digits(ar, row, fraction->limbs) &&
                    check_guard(ar, digits + request->places, request->base);
    big_free(&copy);
    if (ok)
        spell(ar, *text, request->places);
    return ok;
}

char *pi_text(arith *ar, const pi_request *request) {
    const size_t limbs = fraction_limbs(request->places + GUARD_PLACES, request->base);
    progress bar = {0};
    if (request->shows_progress)
        progress_start(&bar, ar,
                       SERIES_COST + DIVISION_COST + DIGITS_COST + request->verify * VERIFY_COST);
    quotient sum = {0};
    big pi = {0}; /* times B^limbs */
    char *text = NULL;
    bool ok = progress_stage(&bar, "summing", SERIES_COST) && pi_sum(ar, &sum, limbs, true) &&
              progress_stage(&bar, "dividing", DIVISION_COST) &&
              pi_from_sum(ar, &pi, &sum, limbs) &&
              progress_stage(&bar, "converting", DIGITS_COST) && convert(ar, &text, &pi, request);
    if (ok && request->verify)
        ok = progress_stage(&bar, "verifying", VERIFY_COST) && verify_last_bits(ar, &pi, limbs) &&
             verify_places(ar, text + 2, request->places, request->base, &pi, limbs);
    progress_stop(&bar, ar);
    quotient_free(&sum);
    big_free(&pi);
    if (ok)
        return text;
    mem_free(text);
    return NULL;
}
