#include "engine/base/sort.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"

#include <math.h>
#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    SHORT_RUN = 48,
};

typedef struct {
    guint64 *keys;
    guint32 *order;
} Run;

/* An integer that orders as the number does. */
static guint64 sort_key(double value)
{
    if (isnan(value))
        return G_MAXUINT64;
    value += 0.0; /* -0 equals 0 */
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

static void insertion_sort(Run run, gsize count)
{
    for (gsize i = 1; i < count; i++) {
        const guint64 key = run.keys[i];
        const guint32 position = run.order[i];
        gsize j = i;
        for (; j > 0 && run.keys[j - 1] > key; j--) {
            run.keys[j] = run.keys[j - 1];
            run.order[j] = run.order[j - 1];
        }
        run.keys[j] = key;
        run.order[j] = position;
    }
}

/* Splits on the highest bits in which the keys differ, so shared prefixes cost nothing. */
static void radix_sort(Run run, Run spare, gsize count)
{
    if (count <= SHORT_RUN) {
        insertion_sort(run, count);
        return;
    }
    guint64 differing = 0;
    for (gsize i = 1; i < count; i++)
        differing |= run.keys[i] ^ run.keys[0];
    if (!differing)
        return;
    const int shift = MAX(64 - __builtin_clzll(differing) - DIGIT_BITS, 0);

    guint32 next[DIGIT_VALUES + 1] = {0};
    for (gsize i = 0; i < count; i++)
        next[(run.keys[i] >> shift) % DIGIT_VALUES + 1]++;
    for (int digit = 1; digit < DIGIT_VALUES; digit++)
        next[digit] += next[digit - 1];
    for (gsize i = 0; i < count; i++) {
        const guint32 place = next[(run.keys[i] >> shift) % DIGIT_VALUES]++;
        spare.keys[place] = run.keys[i];
        spare.order[place] = run.order[i];
    }
    memcpy(run.keys, spare.keys, count * sizeof *run.keys);
    memcpy(run.order, spare.order, count * sizeof *run.order);

    gsize begin = 0;
    for (int digit = 0; digit < DIGIT_VALUES; begin = next[digit++])
        if (next[digit] > begin + 1)
            radix_sort((Run){run.keys + begin, run.order + begin}, spare, next[digit] - begin);
}

guint32 *adit_sorted_order(const double *values, gsize count, GError **error)
{
    g_autofree guint32 *order = adit_permutation(count, NULL, error);
    g_autofree guint32 *spare_order = adit_new(guint32, count, error);
    g_autofree guint64 *keys = adit_new(guint64, 2 * count, error);
    if (!order || !spare_order || !keys)
        return NULL;
    for (gsize i = 0; i < count; i++)
        keys[i] = sort_key(values[i]);
    radix_sort((Run){keys, order}, (Run){keys + count, spare_order}, count);
    return g_steal_pointer(&order);
}

gboolean adit_median(const double *values, const double *weights, gsize count, double *median,
                     GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(values, count, error);
    if (!order)
        return FALSE;
    while (count > 0 && isnan(values[order[count - 1]]))
        count--;
    double total = 0;
    for (gsize i = 0; i < count; i++)
        total += weights ? weights[order[i]] : 1;

    double below = 0;
    double lower = NAN;
    for (gsize i = 0; i < count; i++) {
        below += weights ? weights[order[i]] : 1;
        if (isnan(lower) && below >= total / 2)
            lower = values[order[i]];
        if (below > total / 2) {
            *median = lower / 2 + values[order[i]] / 2;
            return TRUE;
        }
    }
    *median = NAN;
    return TRUE;
}

static gint by_falling_value(const guint *a, const guint *b, const double *values)
{
    return (values[*a] < values[*b]) - (values[*a] > values[*b]);
}

static gint by_position(const guint *a, const guint *b)
{
    return (*a > *b) - (*a < *b);
}

GArray *adit_largest_positions(const double *values, guint count, guint most)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++)
        if (values[i] > 0)
            g_array_append_val(positions, i);
    g_array_sort_with_data(positions, (GCompareDataFunc)by_falling_value, (double *)values);
    g_array_set_size(positions, MIN(positions->len, most));
    g_array_sort(positions, (GCompareFunc)by_position);
    return positions;
}
