/* Writes fields of up to 63 bits end to end, as one stream of words in each lane. The includer
 * supplies `vec` and its functions. */
#ifndef DOT_NTT_PACKER_H
#define DOT_NTT_PACKER_H

#include "ntt/unroll.h"

typedef struct packer {
    dot_limb *next;
    uint32_t used; /* bits of the words in progress */
    vec word[2];
} packer;

/* Appends a field to each of `count` vectors of streams. */
NTT_INLINE void pack(packer *p, const vec *fields, size_t count, uint32_t bits) {
    NTT_UNROLL (i, count)
        p->word[i] |= fields[i] << p->used;
    p->used += bits;
    if (p->used >= 64) {
        p->used -= 64;
        NTT_UNROLL (i, count) {
            vec_store(p->next + i * VEC_LANES, p->word[i]);
            p->word[i] = fields[i] >> (bits - p->used);
        }
        p->next += count * VEC_LANES;
    }
}

NTT_INLINE void pack_end(packer *p, size_t count) {
    NTT_UNROLL (i, count)
        vec_store(p->next + i * VEC_LANES, p->word[i]);
}

#endif
