/* Only the class's own rows are sorted, so all classes together sort each row once. The other rows
 * look up their place among them. */
#include "engine/evaluate/classes/roc.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/math/elementary.h"

#include <math.h>

static const double LEAST_STEP = 0.002;

typedef struct {
    gsize count;
    double *values; /* distinct and ascending */
    double *above;  /* the weight from each value up, then 0 */
    /* The bits of a probability order as it does; their leading ones pick a stretch of `values`. */
    guint64 lowest_bits;
    int shift;
    guint32 *stretches;
} Ladder;

static void clear_ladder(Ladder *ladder)
{
    g_free(ladder->values);
    g_free(ladder->above);
    g_free(ladder->stretches);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ladder, clear_ladder)

static inline guint64 bits_of(double probability)
{
    return (AditDoubleBits){fabs(probability)}.bits;
}

static inline gsize stretch_of(const Ladder *ladder, double probability)
{
    return (bits_of(probability) - ladder->lowest_bits) >> ladder->shift;
}

static gboolean build_ladder(Ladder *ladder, const double *values, const double *weights,
                             gsize count, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(values, count, error);
    ladder->values = adit_new(double, count, error);
    ladder->above = adit_new(double, count + 1, error);
    ladder->stretches = adit_new(guint32, count + 2, error);
    if (!order || !ladder->values || !ladder->above || !ladder->stretches)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        if (i == 0 || values[order[i]] != ladder->values[ladder->count - 1])
            ladder->values[ladder->count++] = values[order[i]];
        ladder->above[ladder->count - 1] += weights[order[i]];
    }
    for (gsize i = ladder->count; i-- > 0;)
        ladder->above[i] += ladder->above[i + 1];
    ladder->lowest_bits = bits_of(ladder->values[0]);
    while (stretch_of(ladder, ladder->values[ladder->count - 1]) > count)
        ladder->shift++;
    for (gsize i = 0; i < ladder->count; i++)
        ladder->stretches[stretch_of(ladder, ladder->values[i]) + 1]++;
    for (gsize i = 0; i <= count; i++)
        ladder->stretches[i + 1] += ladder->stretches[i];
    return TRUE;
}

/* The weight above @value, and half of that level with it. */
static inline double weight_above(const Ladder *ladder, double value)
{
    if (value < ladder->values[0])
        return ladder->above[0];
    if (value > ladder->values[ladder->count - 1])
        return 0;
    const guint32 *stretch = ladder->stretches + stretch_of(ladder, value);
    gsize place = stretch[0];
    for (gsize width = stretch[1] - stretch[0] + 1; width > 1; width -= width / 2)
        place += ladder->values[place + width / 2 - 1] < value ? width / 2 : 0;
    return ladder->values[place] == value ? (ladder->above[place] + ladder->above[place + 1]) / 2
                                          : ladder->above[place];
}

gboolean adit_roc_area(const double *probabilities, const double *actual, const double *weights,
                       gsize rows, double label, double *area, GError **error)
{
    gsize count = 0;
    for (gsize row = 0; row < rows; row++)
        count += actual[row] == label;
    *area = NAN;
    if (count == 0)
        return TRUE;
    g_autofree double *own = adit_new(double, 2 * count, error);
    if (!own)
        return FALSE;
    for (gsize row = 0, next = 0; next < count; row++) {
        own[next] = probabilities[row] > 0 ? probabilities[row] : 0;
        own[count + next] = weights ? weights[row] : 1;
        next += actual[row] == label;
    }
    g_auto(Ladder) ladder = {0};
    if (!build_ladder(&ladder, own, own + count, count, error))
        return FALSE;
    double others = 0;
    double wins = 0;
    for (gsize row = 0; row < rows; row++) {
        if (actual[row] == label || isnan(actual[row]))
            continue;
        const double weight = weights ? weights[row] : 1;
        others += weight;
        wins += weight * weight_above(&ladder, probabilities[row] > 0 ? probabilities[row] : 0);
    }
    *area = wins / (others * ladder.above[0]);
    return TRUE;
}

static gboolean are_apart(const AditThreshold *a, const AditThreshold *b)
{
    return fabs(a->recall - b->recall) + fabs(a->false_positive_rate - b->false_positive_rate) +
               fabs(a->precision - b->precision) >=
           LEAST_STEP;
}

GArray *adit_threshold_curve(const double *probabilities, const double *actual,
                             const double *weights, gsize rows, double label,
                             double *average_precision, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(probabilities, rows, error);
    if (!order)
        return NULL;
    double totals[2] = {0};
    for (gsize row = 0; row < rows; row++)
        if (!isnan(actual[row]))
            totals[actual[row] == label] += weights ? weights[row] : 1;
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(AditThreshold));
    AditThreshold kept = {0};
    AditThreshold last = {0};
    double above[2] = {0};
    *average_precision = 0;
    for (gsize i = rows; i-- > 0;) {
        const guint32 row = order[i];
        if (!isnan(actual[row]))
            above[actual[row] == label] += weights ? weights[row] : 1;
        if ((i > 0 && probabilities[order[i - 1]] == probabilities[row]) ||
            above[0] + above[1] == 0)
            continue;
        const AditThreshold next = {probabilities[row], above[1] / totals[1], above[0] / totals[0],
                                    above[1] / (above[0] + above[1])};
        *average_precision += (next.recall - last.recall) * next.precision;
        last = next;
        if (i == 0 || curve->len == 0 || are_apart(&kept, &next)) {
            kept = next;
            g_array_append_val(curve, kept);
        }
    }
    return curve;
}
