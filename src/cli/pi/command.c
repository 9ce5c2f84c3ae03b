/* dotbc pi N */
#include "cli/command.h"

#include "base/complain.h"
#include "base/memory.h"
#include "cli/pi/digits.h"
#include "cli/pi/output.h"
#include "table/datum.h"

#include <stdlib.h>
#include <string.h>

/* A point is allowed only with an exponent, as in 2.5e6, since 1.000 may mean a thousand. */
static bool read_count(arith *ar, int64_t *count, const char *word) {
    num value = {0};
    datum_kind kind;
    bool is_whole = false;
    const bool ok = datum_read(ar, &value, &kind, (text){word, strlen(word)}, MARKS_NO_COMMAS) &&
                    num_is_integer(ar, &is_whole, &value) && num_to_int64(ar, count, &value);
    num_free(&value);
    if (!ok)
        return false;
    if (kind == DATUM_NUMBER && is_whole && *count >= 0 &&
        (strchr(word, '.') == NULL || strpbrk(word, "eE") != NULL))
        return true;
    return fault_raise(&ar->fault,
                       "the number of digits must be a whole number, 0 or more, such as 1000 or "
                       "1e6, not '%.60s'",
                       word);
}

static bool read_places(arith *ar, uint64_t *places, const command_line *line) {
    fault *const f = &ar->fault;
    if (line->operand_count == 0)
        return fault_raise(f, "pi needs the number of digits, as in 'dotbc pi 1000'");
    if (line->operand_count > 1)
        return fault_raise(f, "pi takes one number of digits, but '%.60s' follows it",
                           line->operands[1]);
    const char *const word = line->operands[0];
    /* An estimate comes first, because 1e999999999 is itself long work to read. */
    const double estimate = strtod(word, NULL);
    int64_t count;
    if ((estimate > 0 && !pi_fits(f, estimate, line->base)) || !read_count(ar, &count, word))
        return false;
    *places = (uint64_t)count;
    return pi_fits(f, (double)count, line->base);
}

int command_pi(arith *ar, const command_line *line) {
    pi_request request = {.base = line->base, .verify = line->verify, .shows_progress = true};
    if (!read_places(ar, &request.places, line)) {
        complain("%s", ar->fault.message);
        return EXIT_FAILURE;
    }
    output out;
    if (!output_open(&out, line->output_path))
        return EXIT_FAILURE;
    char *digits = pi_text(ar, &request);
    if (digits == NULL)
        complain("%s", ar->fault.message);
    const bool ok = digits != NULL && output_write(&out, digits, request.places + PI_FRAME_BYTES);
    output_close(&out);
    mem_free(digits);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
