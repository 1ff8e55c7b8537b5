/* Reads the commonest numbers from cells of known length. There is no loop over the digits, so
 * nothing is mispredicted and the processor overlaps one cell with the next. */
#pragma once

#include "engine/base/digits.h"
#include "engine/math/simd.h"

#include <string.h>

/* Eight bytes may be read from anywhere in it. */
typedef struct {
    const char *text;
    gsize length;
} AditCellBytes;

ADIT_INLINE guint64 adit_load_word(const char *text)
{
    guint64 word;
    memcpy(&word, text, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* Moves the first @count bytes of @word, up to 8, to its top. */
ADIT_INLINE guint64 adit_first_bytes(guint64 word, gsize count)
{
    return word << (32 - 4 * count) << (32 - 4 * count);
}

/* Up to eight digits, one of which may be the mark instead. */
ADIT_INLINE gboolean adit_short_decimal(AditCellBytes cell, char point, double *value)
{
    static const double divisors[] = {1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1};
    guint64 word = (adit_load_word(cell.text) ^ ADIT_EIGHT_ZEROS) << (64 - 8 * cell.length);
    const guint64 mark = adit_non_digits(word) >> 7;
    if (mark == 0) {
        *value = adit_eight_digits(word);
        return TRUE;
    }
    word ^= mark * (guchar)(point ^ '0');
    if ((mark & (mark - 1)) | (word & mark * 0xff) || cell.length == 1)
        return FALSE;
    /* The digits before the mark move up into its place. */
    word += (word & (mark - 1)) * 0xff;
    *value = adit_eight_digits(word) / divisors[__builtin_ctzll(mark) / 8];
    return TRUE;
}

/* @mantissa / 10^@decimals, for 1 to 19 decimals. The product with a 64-bit reciprocal is at most
 * two units short, so the result is certain if both ends of that range round to it. */
ADIT_INLINE gboolean adit_divide_exactly(guint64 mantissa, gsize decimals, double *value)
{
#ifdef __SIZEOF_INT128__
#define ADIT_BITS(power) (64 - __builtin_clzll((guint64)(power)))
#define ADIT_INVERSE(power)                                                                        \
    {                                                                                              \
        ((__uint128_t)1 << (63 + ADIT_BITS(power))) / (guint64)(power), ADIT_BITS(power)           \
    }
    static const struct {
        guint64 factor;
        int bits;
    } inverses[] = {ADIT_INVERSE(1e1),  ADIT_INVERSE(1e2),  ADIT_INVERSE(1e3),  ADIT_INVERSE(1e4),
                    ADIT_INVERSE(1e5),  ADIT_INVERSE(1e6),  ADIT_INVERSE(1e7),  ADIT_INVERSE(1e8),
                    ADIT_INVERSE(1e9),  ADIT_INVERSE(1e10), ADIT_INVERSE(1e11), ADIT_INVERSE(1e12),
                    ADIT_INVERSE(1e13), ADIT_INVERSE(1e14), ADIT_INVERSE(1e15), ADIT_INVERSE(1e16),
                    ADIT_INVERSE(1e17), ADIT_INVERSE(1e18), ADIT_INVERSE(1e19)};
#undef ADIT_INVERSE
#undef ADIT_BITS
    const int zeros = __builtin_clzll(mantissa | 1);
    const gint64 low = (__uint128_t)(mantissa << zeros) * inverses[decimals - 1].factor >> 65;
    const GDoubleIEEE754 unit = {.mpn.biased_exponent = G_IEEE754_DOUBLE_BIAS + 2 - zeros -
                                                        inverses[decimals - 1].bits};
    *value = (double)low * unit.v_double;
    return (double)low == (double)(low + 2);
#else
    return FALSE;
#endif
}

/* From 8 to 19 digits, with the mark among the first eight bytes. */
ADIT_INLINE gboolean adit_long_decimal(AditCellBytes cell, char point, double *value)
{
    static const guint32 shifts[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    guint64 head = adit_load_word(cell.text) ^ ADIT_EIGHT_ZEROS;
    const guint64 mark = adit_non_digits(head) >> 7;
    const gsize whole = __builtin_ctzll(mark | (guint64)1 << 63) / 8;
    if (cell.text[whole] != point || mark & (mark - 1))
        return FALSE;
    head ^= mark * (guchar)(point ^ '0');
    head += (head & (mark - 1)) * 0xff;
    /* The last eight bytes, or fewer, and those between them and the head. */
    const gsize last = MIN(cell.length - 8, 8), between = cell.length - 8 - last;
    const guint64 middle =
        adit_first_bytes(adit_load_word(cell.text + 8) ^ ADIT_EIGHT_ZEROS, between);
    const guint64 tail =
        adit_first_bytes(adit_load_word(cell.text + 8 + between) ^ ADIT_EIGHT_ZEROS, last);
    const guint64 leading =
        (guint64)adit_eight_digits(head) * shifts[between] + adit_eight_digits(middle);
    return !(adit_non_digits(middle) | adit_non_digits(tail)) &&
           adit_divide_exactly(leading * shifts[last] + adit_eight_digits(tail),
                               cell.length - 1 - whole, value);
}

/* FALSE leaves the cell to adit_number_read(). */
ADIT_INLINE gboolean adit_cell_number(AditCellBytes cell, char point, double *value)
{
    static const double signs[] = {1, -1};
    const gboolean negative = *cell.text == '-';
    cell = (AditCellBytes){cell.text + negative, cell.length - negative};
    double magnitude;
    if (cell.length - 1 < 8 ? !adit_short_decimal(cell, point, &magnitude)
                            : cell.length - 1 >= 20 || !adit_long_decimal(cell, point, &magnitude))
        return FALSE;
    *value = signs[negative] * magnitude;
    return TRUE;
}
