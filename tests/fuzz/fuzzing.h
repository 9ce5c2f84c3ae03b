/* What the libFuzzer targets share. `.ci/fuzz` builds and runs them. */
#ifndef TESTS_FUZZ_FUZZING_H
#define TESTS_FUZZ_FUZZING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds)
        abort();
}

/* The last byte is taken off and chooses options. A saved program ends in a newline, which chooses
 * none, so any can be a seed. */
static inline uint8_t take_options(const uint8_t *data, size_t *size) {
    return *size > 0 ? data[--*size] ^ '\n' : 0;
}

#endif
