#include "engine/associate/bits.h"

#include "engine/math/simd.h"

#include <string.h>

void adit_bits_fill(guint64 *bits, gsize rows)
{
    memset(bits, 0, adit_bits_words(rows) * sizeof *bits);
    memset(bits, 0xff, rows / 64 * sizeof *bits);
    if (rows % 64)
        bits[rows / 64] = (1ULL << rows % 64) - 1;
}

ADIT_INLINE guint32 intersect(guint64 *both, const guint64 *a, const guint64 *b, gsize words)
{
    guint64 count = 0;
#pragma omp simd reduction(+ : count)
    for (gsize i = 0; i < words; i++) {
        const guint64 word = a[i] & b[i];
        both[i] = word;
        count += __builtin_popcountll(word);
    }
    return count;
}

ADIT_VECTORISED static guint32 intersect_words(guint64 *both, const guint64 *a, const guint64 *b,
                                               gsize words)
{
    return intersect(both, a, b, words);
}

#ifdef __x86_64__
/* Counting bits in vectors is in none of the levels that ADIT_VECTORISED covers. */
__attribute__((target("avx512f,avx512vl,avx512vpopcntdq,popcnt"))) static guint32
intersect_vectors(guint64 *both, const guint64 *a, const guint64 *b, gsize words)
{
    return intersect(both, a, b, words);
}
#endif

AditIntersect adit_bits_intersector(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl"))
        return intersect_vectors;
#endif
    return intersect_words;
}
