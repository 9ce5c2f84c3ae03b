/* dotbc pi N */
#include "cli/command.h"

#include "base/complain.h"
#include "base/memory.h"
#include "cli/pi/digits.h"
#include "cli/pi/output.h"

#include <stdlib.h>
#include <string.h>

static bool read_places(fault *f, uint64_t *places, const command_line *line) {
    if (line->operand_count == 0)
        return fault_raise(f, "pi needs the number of digits, as in 'dotbc pi 1000'");
    if (line->operand_count > 1)
        return fault_raise(f, "pi takes one number of digits, but '%.60s' follows it",
                           line->operands[1]);
    const char *text = line->operands[0];
    if (text[0] == '\0' || text[strspn(text, "0123456789")] != '\0')
        return fault_raise(f, "the number of digits must be a whole number, 0 or more, not '%.60s'",
                           text);
    *places = strtoull(text, NULL, 10);
    return pi_fits(f, strtod(text, NULL), line->base);
}

int command_pi(arith *ar, const command_line *line) {
    pi_request request = {.base = line->base, .verify = line->verify, .shows_progress = true};
    if (!read_places(&ar->fault, &request.places, line)) {
        complain("%s", ar->fault.message);
        return EXIT_FAILURE;
    }
    output out;
    if (!output_open(&out, line->output_path))
        return EXIT_FAILURE;
    char *text = pi_text(ar, &request);
    if (text == NULL)
        complain("%s", ar->fault.message);
    const bool ok = text != NULL && output_write(&out, text, request.places + PI_FRAME_BYTES);
    output_close(&out);
    mem_free(text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
