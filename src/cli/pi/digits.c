#include "cli/pi/digits.h"

#include "base/memory.h"
#include "cli/pi/progress.h"
#include "cli/pi/verify.h"
#include "integer/fraction.h"
#include "integer/limbs.h"
#include "libdot/threads.h"
#include "real/series/pi.h"

#include <math.h>

enum { PEAK_BYTES_PER_LIMB = 176, RETRY_PLACES = 16, SPELLED_AT_ONCE = 1 << 17 };

/* The stages' rough shares of the time. */
enum { SERIES_COST = 76, DIVISION_COST = 12, DIGITS_COST = 12, VERIFY_COST = 60 };

typedef struct attempt {
    const pi_request *request;
    size_t places; /* at least those asked for */
    big pi;        /* times B^limbs */
    char *text;
    bool is_certain;
} attempt;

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

/* Conversion destroys its fraction, so it gets a copy if pi is wanted afterwards. */
static bool convert(arith *ar, attempt *a) {
    a->text = mem_aligned(a->places + PI_FRAME_BYTES);
    if (a->text == NULL)
        return fault_no_memory(&ar->fault);
    const digit_row row = {a->text + 2, a->places, a->request->base, false};
    big copy = {0};
    big *fraction = a->request->verify ? &copy : &a->pi;
    dot_limb rest = 0;
    const bool ok =
        big_copy(ar, fraction, &a->pi) && fraction_to_digits(ar, row, &rest, fraction->limbs);
    big_free(&copy);
    a->is_certain = fraction_rest_is_safe(rest);
    if (ok)
        spell(ar, a->text, a->request->places);
    return ok;
}

static bool make_attempt(arith *ar, attempt *a) {
    const pi_request *request = a->request;
    const size_t limbs = fraction_limbs(a->places, request->base);
    progress bar = {0};
    if (request->shows_progress)
        progress_start(&bar, ar,
                       SERIES_COST + DIVISION_COST + DIGITS_COST + request->verify * VERIFY_COST);
    quotient sum = {0};
    bool ok = progress_stage(&bar, "summing", SERIES_COST) && pi_sum(ar, &sum, limbs) &&
              progress_stage(&bar, "dividing", DIVISION_COST) &&
              pi_from_sum(ar, &a->pi, &sum, limbs) &&
              progress_stage(&bar, "converting", DIGITS_COST) && convert(ar, a);
    if (ok && a->is_certain && request->verify)
        ok = progress_stage(&bar, "verifying", VERIFY_COST) &&
             verify_last_bits(ar, &a->pi, limbs) &&
             verify_places(ar, a->text + 2, request->places, request->base, &a->pi, limbs);
    progress_stop(&bar, ar);
    quotient_free(&sum);
    big_free(&a->pi);
    return ok;
}

/* When a run of nines or zeros follows the last place, a few more places settle it. */
char *pi_text(arith *ar, const pi_request *request) {
    for (size_t places = request->places;; places += RETRY_PLACES) {
        attempt a = {.request = request, .places = places};
        const bool ok = make_attempt(ar, &a);
        if (ok && a.is_certain)
            return a.text;
        mem_free(a.text);
        if (!ok)
            return NULL;
    }
}
