/* The generator that java.util.Random specifies, so that a seed gives Weka's folds and starts. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 state;
} AditRandom;

AditRandom adit_random_seeded(gint64 seed);

/* One of the independent streams of a seed, so that parts can be drawn in any order. */
AditRandom adit_random_stream(gint64 seed, guint64 number);

gint32 adit_random_integer(AditRandom *random);

/* Uniform in [0, @bound), for @bound from 1 to 2^31 - 1. */
guint32 adit_random_below(AditRandom *random, guint32 bound);

/* Uniform in [0, 1). */
double adit_random_uniform(AditRandom *random);

/* Standard normal. */
double adit_random_normal(AditRandom *random);

/* Fisher-Yates from the end. */
void adit_random_shuffle(AditRandom *random, guint32 *items, gsize count);

/* Returns 0 … @count - 1, shuffled by @random unless that is NULL. Free with g_free(). */
guint32 *adit_permutation(gsize count, AditRandom *random, GError **error);

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014). */
static inline guint64 adit_mix_bits(guint64 bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}
