#include "modular/modular.h"

bool modular_pow_each(arith *ar, const modular_job *jobs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!arith_poll(ar) ||
            !modular_pow(ar, jobs[i].result, jobs[i].base, jobs[i].exponent, jobs[i].modulus))
            return false;
    return true;
}
