/* With more than one lane a row may start inside a limb, and limbs are read as their bytes: all
 * vector back ends are little-endian. */
#include "ntt/digits.h"

#include <string.h>

enum {
    MAX_ROW_BYTES = NTT_PIECE * 2 * 47 / 8,
    MAX_PIECE_BYTES = MAX_ROW_BYTES * NTT_MAX_ROWS / 2,
    MARGINS = NTT_READ_BEHIND + NTT_READ_AHEAD,
};

static size_t row_count(dot_ntt_plan plan) {
    return (size_t)1 << (plan.ring->lane_bits + plan.ring->complex);
}

static size_t bytes_of(dot_ntt_plan plan, size_t positions) {
    return positions / 8 * plan.digit_bits * (plan.ring->complex ? 1 : 2);
}

static size_t least(size_t x, size_t y) {
    return x < y ? x : y;
}

static dot_ntt_columns piece_at(dot_ntt_plan plan, const dot_ntt_field *fields, size_t at,
                                size_t end) {
    return (dot_ntt_columns){fields, least(end - at, NTT_PIECE), plan.digit_bits,
                             plan.ring->lane_bits + plan.levels};
}

/* Copies `count` bytes of the operand from `start` on, with margins, padding both of its ends. */
static const uint8_t *padded(dot_limb *copy, const dot_ntt_operand *operand, size_t start,
                             size_t count) {
    const uint8_t *bytes = (const uint8_t *)operand->limbs;
    uint8_t *row = (uint8_t *)(copy + 1);
    const size_t inside = least(operand->count * sizeof(dot_limb) - start, count);
    if (start == 0)
        copy[0] = (dot_limb)operand->below << 63;
    else
        memcpy(copy, bytes + start - sizeof *copy, sizeof *copy);
    memcpy(row, bytes + start, inside);
    memset(row + inside, 0, count + NTT_READ_AHEAD - inside);
    return row;
}

void dot_ntt_load_range(dot_ntt_plan plan, const dot_ntt_field *field, void *x,
                        const dot_ntt_operand *operand, size_t begin, size_t end) {
    const size_t size = operand->count * sizeof(dot_limb);
    const size_t row_bytes = bytes_of(plan, dot_ntt_elements(plan));
    /* Only the first piece and the last two, of the whole operand, come near its ends. */
    dot_limb copies[3][(MAX_ROW_BYTES + MARGINS) / sizeof(dot_limb)];
    for (size_t at = begin; at < end; at += NTT_PIECE) {
        const dot_ntt_columns columns = piece_at(plan, field, at, end);
        const size_t count = bytes_of(plan, columns.count);
        const uint8_t *rows[NTT_MAX_ROWS];
        size_t copied = 0;
        for (size_t row = 0, start = bytes_of(plan, at); row < row_count(plan);
             row++, start += row_bytes) {
            if (start > size)
                rows[row] = NULL;
            else if (start > 0 && start + count + NTT_READ_AHEAD <= size)
                rows[row] = (const uint8_t *)operand->limbs + start;
            else
                rows[row] = padded(copies[copied++], operand, start, count);
        }
        plan.ring->load(&columns, (uint8_t *)x + at * dot_ntt_element_bytes(plan), rows);
    }
}

__int128 dot_ntt_add_carry(void *bytes, size_t count, __int128 carry) {
    uint8_t *next = bytes;
    for (; carry != 0 && count >= sizeof(dot_limb); count -= sizeof(dot_limb)) {
        dot_limb limb;
        memcpy(&limb, next, sizeof limb);
        carry += limb;
        limb = (dot_limb)carry;
        memcpy(next, &limb, sizeof limb);
        next += sizeof limb;
        carry >>= 64;
    }
    for (; carry != 0 && count > 0; count--) {
        carry += *next;
        *next++ = (uint8_t)carry;
        carry >>= 8;
    }
    return carry;
}

static void copy_row(uint8_t *to, size_t count, const dot_limb *words, size_t rows) {
    const size_t whole = count / sizeof *words;
#pragma GCC unroll 4
    for (size_t i = 0; i < whole; i++)
        memcpy(to + i * sizeof *words, words + i * rows, sizeof *words);
    for (size_t i = 0; i < count % sizeof *words; i++)
        to[whole * sizeof *words + i] = (uint8_t)(words[whole * rows] >> 8 * i);
}

void dot_ntt_store_range(dot_ntt_plan plan, const dot_ntt_field *fields, dot_limb *r, size_t rn,
                         dot_ntt_carries *carries, void *x, size_t begin, size_t end) {
    const size_t size = rn * sizeof *r;
    const size_t rows = row_count(plan);
    const size_t row_bytes = bytes_of(plan, dot_ntt_elements(plan));
    _Alignas(64) dot_limb words[MAX_PIECE_BYTES / sizeof(dot_limb) + NTT_MAX_ROWS];
    dot_ntt_output output;
    output.words = words;
    for (size_t at = begin; at < end; at += NTT_PIECE) {
        const dot_ntt_columns columns = piece_at(plan, fields, at, end);
        plan.ring->store(&columns, &output, (uint8_t *)x + at * dot_ntt_element_bytes(plan),
                         dot_ntt_field_bytes(plan));
        for (size_t row = 0, start = bytes_of(plan, at); row < rows && start < size;
             row++, start += row_bytes) {
            const size_t count = least(bytes_of(plan, columns.count), size - start);
            uint8_t *to = (uint8_t *)r + start;
            copy_row(to, count, words + row, rows);
            /* The sum is within 2^118, though its terms may not be. */
            unsigned __int128 carry = 0;
            for (size_t i = NTT_CARRY_WORDS; i-- > 0;)
                carry = (carry << (plan.digit_bits & 63)) +
                        (unsigned __int128)(int64_t)output.carry[i * rows + row];
            carries->of_row[row] =
                (__int128)carry + dot_ntt_add_carry(to, count, carries->of_row[row]);
        }
    }
}

__int128 dot_ntt_settle(dot_ntt_plan plan, dot_limb *r, size_t rn, const dot_ntt_carries *carries,
                        size_t length) {
    const size_t size = rn * sizeof *r;
    const size_t elements = dot_ntt_elements(plan);
    size_t start = 0;
    __int128 carry = 0;
    for (size_t row = 0; row < row_count(plan); row++) {
        const dot_ntt_carries *range = carries;
        for (size_t at = 0; at < elements && start < size; at += length, range++) {
            const size_t count = least(bytes_of(plan, least(length, elements - at)), size - start);
            carry = range->of_row[row] + dot_ntt_add_carry((uint8_t *)r + start, count, carry);
            start += count;
        }
    }
    return carry;
}
