#include "builtin/field.h"

bool field_bytes(invocation *in, uint64_t *bytes, const big *x) {
    if (in->variant == FIELD_GIVEN)
        return count_at(in, in->call->count - 1, bytes) &&
               fault_unless_fits(&in->ar->fault, (double)*bytes, "a field of n bytes");
    *bytes = in->variant;
    if (in->variant >= FIELD_UNSIGNED) {
        const uint64_t bits = in->variant == FIELD_SIGNED ? field_signed_bits(x) : big_bits(x);
        for (*bytes = 1; 8 * *bytes < bits;)
            *bytes *= 2;
    }
    return true;
}
