#include "engine/base/random.h"

#include "engine/base/memory.h"

#include <math.h>

static const guint64 MULTIPLIER = 0x5DEECE66DULL;
static const guint64 STATE_MASK = (1ULL << 48) - 1;

AditRandom adit_random_seeded(gint64 seed)
{
    return (AditRandom){((guint64)seed ^ MULTIPLIER) & STATE_MASK};
}

AditRandom adit_random_stream(gint64 seed, guint64 number)
{
    return adit_random_seeded((gint64)adit_mix_bits(adit_mix_bits(seed) + number));
}

static guint32 draw_bits(AditRandom *random, int bits)
{
    random->state = (random->state * MULTIPLIER + 11) & STATE_MASK;
    return (guint32)(random->state >> (48 - bits));
}

gint32 adit_random_integer(AditRandom *random)
{
    return (gint32)draw_bits(random, 32);
}

guint32 adit_random_below(AditRandom *random, guint32 bound)
{
    g_assert(bound > 0);
    if ((bound & (bound - 1)) == 0)
        return (guint32)(((guint64)bound * draw_bits(random, 31)) >> 31);
    for (;;) {
        const guint32 bits = draw_bits(random, 31);
        const guint32 value = bits % bound;
        if (bits - value + (bound - 1) <= G_MAXINT32)
            return value;
    }
}

double adit_random_uniform(AditRandom *random)
{
    const guint64 high = draw_bits(random, 26);
    return (double)((high << 27) + draw_bits(random, 27)) * 0x1p-53;
}

double adit_random_normal(AditRandom *random)
{
    const double radius = sqrt(-2 * log(1 - adit_random_uniform(random)));
    return radius * cos(2 * G_PI * adit_random_uniform(random));
}

void adit_random_shuffle(AditRandom *random, guint32 *items, gsize count)
{
    for (gsize remaining = count; remaining > 1; remaining--) {
        const guint32 chosen = adit_random_below(random, remaining);
        const guint32 last = items[remaining - 1];
        items[remaining - 1] = items[chosen];
        items[chosen] = last;
    }
}

guint32 *adit_permutation(gsize count, AditRandom *random, GError **error)
{
    guint32 *items = adit_new(guint32, count, error);
    if (!items)
        return NULL;
    for (gsize i = 0; i < count; i++)
        items[i] = i;
    if (random)
        adit_random_shuffle(random, items, count);
    return items;
}
