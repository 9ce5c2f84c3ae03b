#include "tests/libdot/limbs/operands.h"

#include "base/splitmix.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static uint64_t state;
static dot_limb *slots[SLOTS];

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text != NULL ? strtoull(text, NULL, 0) : otherwise;
}

void operands_open(void) {
    state = setting("DOTBC_SEED", (uint64_t)time(NULL));
    printf("DOTBC_SEED=%" PRIu64 "\n", state);
    fflush(stdout);

    const size_t page = (size_t)sysconf(_SC_PAGESIZE), size = MOST_LIMBS * sizeof(dot_limb);
    for (size_t s = 0; s < SLOTS; s++) {
        char *pages = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
        if (pages == MAP_FAILED || mprotect(pages + page, size, PROT_READ | PROT_WRITE) != 0) {
            perror("guard pages");
            exit(EXIT_FAILURE);
        }
        slots[s] = (dot_limb *)(pages + page);
    }
}

size_t effort(size_t count) {
    return count * setting("DOTBC_EFFORT", 1);
}

size_t random_between(size_t low, size_t high) {
    return low + splitmix64(&state) % (high - low + 1);
}

pattern random_pattern(void) {
    return (pattern)random_between(0, PATTERNS - 1);
}

static dot_limb next_limb(dot_limb below, pattern p) {
    static const dot_limb extremes[] = {0, 0, UINT64_C(1) << 63, UINT64_C(1) << 48};
    const dot_limb bit = UINT64_C(1) << random_between(0, 63), run = -(below >> 63);
    switch (p) {
    case ALL_ONES:
        return UINT64_MAX;
    case RUNS:
        return random_between(0, 11) > 0 ? run : run ^ -bit;
    case EXTREMES:
        return extremes[random_between(0, 3)] + random_between(0, 2) - 1;
    case SPARSE:
        return random_between(0, 7) > 0 ? 0 : bit;
    default:
        return splitmix64(&state);
    }
}

void fill(dot_limb *limbs, size_t n, pattern p) {
    dot_limb limb = splitmix64(&state);
    for (size_t i = 0; i < n; i++)
        limbs[i] = limb = next_limb(limb, p);
}

dot_limb *operand(slot s, size_t n, pattern p) {
    if (n > MOST_LIMBS)
        abort();
    dot_limb *limbs = slots[s] + (random_between(0, 3) > 0 ? MOST_LIMBS - n : 0);
    fill(limbs, n, p);
    return limbs;
}
