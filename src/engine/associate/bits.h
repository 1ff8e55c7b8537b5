/* Sets of rows as bits. */
#pragma once

#include <glib.h>

/* Words for @rows bits; longer sets are padded to whole vectors. */
static inline gsize adit_bits_words(gsize rows)
{
    const gsize words = (rows + 63) / 64;
    return words <= 4 ? MAX(words, 1) : (words + 7) / 8 * 8;
}

static inline gboolean adit_bits_has(const guint64 *bits, gsize row)
{
    return bits[row / 64] >> row % 64 & 1;
}

/* Sets the first @rows bits and clears the padding. */
void adit_bits_fill(guint64 *bits, gsize rows);

/* Writes the rows that @a and @b share to @both, which may be either, and returns how many. */
typedef guint32 (*AditIntersect)(guint64 *both, const guint64 *a, const guint64 *b, gsize words);

/* The fastest form that this processor has. */
AditIntersect adit_bits_intersector(void);
