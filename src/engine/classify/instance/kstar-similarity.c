#include "engine/classify/instance/kstar-similarity.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/math/elementary.h"

#include <math.h>

/* A similarity is peak × exp(-rate × excess). A value's excess is how much farther it is from the
 * query than the nearest value is; for a nominal attribute, 0 or 1. The paper's scale s is half the
 * rate, and its stop probability is the one that gives the same ratio of similarities.
 * The limits on scale and distance are in the attribute's `unit`. */
#define LEAST_SCALE 0.005
#define GREATEST_STOP 0.995
#define SAME_DISTANCE 1e-5
/* Of the logarithm of the effective number of rows. */
#define TOLERANCE 1e-5

enum {
    MAX_STEPS = 60,
    ENTROPIC_RATES = 12,
};

typedef struct {
    const AditKStarAttribute *attribute;
    double *excesses;
    double nearest;       /* distance */
    double nearest_count; /* rows at that distance */
    double largest_excess;
    double lowest_rate;
    double highest_rate;
} Query;

static gboolean count_values(AditKStarAttribute *self, const guint32 *order,
                             const guint32 *labellings, GError **error)
{
    const double *values = self->column->values;
    gsize known = 0;
    for (; known < self->column->length && !isnan(values[order[known]]); known++)
        self->distinct += known == 0 || values[order[known]] != values[order[known - 1]];
    self->known = known;
    self->padded = (self->distinct + ADIT_LANES - 1) / ADIT_LANES * ADIT_LANES;
    self->values = adit_new(double, self->padded, error);
    self->counts = adit_new(double, self->padded, error);
    self->class_counts =
        adit_new(double, (self->padded * self->classes * ADIT_KSTAR_LABELLINGS), error);
    if (!self->values || !self->counts || !self->class_counts)
        return FALSE;
    gsize place = 0;
    for (gsize i = 0; i < known; i++) {
        place += i > 0 && values[order[i]] != values[order[i - 1]];
        self->values[place] = values[order[i]];
        self->counts[place]++;
        for (gsize l = 0; labellings && l < ADIT_KSTAR_LABELLINGS; l++) {
            const gsize class = labellings[l * self->column->length + order[i]];
            self->class_counts[(l * self->classes + class) * self->padded + place]++;
        }
    }
    for (gsize i = self->distinct; i < self->padded; i++)
        self->values[i] = self->values[place];
    return TRUE;
}

gboolean adit_kstar_attribute_init(AditKStarAttribute *self, const AditTable *table, guint column,
                                   gboolean by_range, const guint32 *labellings, GError **error)
{
    self->labels = adit_labels_count(table->attributes[column]->labels);
    self->classes = labellings ? adit_labels_count(adit_table_class(table)->labels) : 0;
    if (!(self->column = adit_table_dense_column(table, column, error)))
        return FALSE;
    g_autofree guint32 *order = adit_sorted_order(self->column->values, table->rows, error);
    if (!order || !count_values(self, order, labellings, error))
        return FALSE;
    self->unit = by_range && self->labels == 0 && self->distinct > 1
                     ? self->values[self->distinct - 1] - self->values[0]
                     : 1;
    return TRUE;
}

void adit_kstar_attribute_clear(AditKStarAttribute *self)
{
    g_clear_pointer(&self->column, adit_column_unref);
    g_free(self->values);
    g_free(self->counts);
    g_free(self->class_counts);
}

ADIT_INLINE double distance_between(gboolean nominal, double a, double b)
{
    return nominal ? (a != b ? 1.0 : 0.0) : fabs(a - b);
}

static double rate_of_stop(double stop, guint labels)
{
    return log1p(stop * labels / (1 - stop));
}

ADIT_VECTORISED static Query open_query(const AditKStarAttribute *self, double value,
                                        double *restrict excesses)
{
    const gboolean nominal = self->labels > 0;
    double nearest = HUGE_VAL;
    _Pragma("omp simd reduction(min: nearest)") for (gsize i = 0; i < self->padded; i++)
    {
        excesses[i] = distance_between(nominal, self->values[i], value);
        nearest = MIN(nearest, excesses[i]);
    }
    const double same = SAME_DISTANCE * self->unit;
    double gap = HUGE_VAL;
    double largest = 0;
    double count = 0;
    _Pragma("omp simd reduction(min: gap) reduction(max: largest) reduction(+: count)") for (
        gsize i = 0; i < self->padded; i++)
    {
        const double excess = excesses[i] -= nearest;
        const double apart = excess < same ? HUGE_VAL : excess;
        count += excess < same ? self->counts[i] : 0;
        gap = MIN(gap, apart);
        largest = MAX(largest, excess);
    }
    Query query = {self, excesses, nearest, count, largest, 2 * LEAST_SCALE / self->unit};
    query.highest_rate = MAX(32 / gap, query.lowest_rate);
    if (nominal) {
        query.lowest_rate = rate_of_stop(LEAST_SCALE, self->labels);
        query.highest_rate = rate_of_stop(GREATEST_STOP, self->labels);
    }
    return query;
}

typedef struct {
    double sum; /* of the similarities, the peak being 1 */
    double
        log_effective; /* the effective number of rows: that sum squared, over the sum of squares */
    double slope;      /* of it, against the logarithm of the rate */
} Sphere;

ADIT_VECTORISED_FUSED static Sphere measure_sphere(const Query *query, double rate)
{
    const AditKStarAttribute *self = query->attribute;
    double sums[4][ADIT_LANES] = {0};
    for (gsize first = 0; first < self->padded; first += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            const double power = rate * query->excesses[first + lane];
            /* Squares of smaller numbers would be subnormal, and slow. */
            const double exponent = MIN(power, 300);
            const double similarity = adit_exp(-exponent);
            const double mass = similarity * self->counts[first + lane];
            sums[0][lane] += mass;
            sums[1][lane] += mass * exponent;
            sums[2][lane] += mass * similarity;
            sums[3][lane] += mass * similarity * exponent;
        }
    }
    const double sum = adit_lanes_sum(sums[0]);
    const double squares = adit_lanes_sum(sums[2]);
    return (Sphere){sum, log(sum * sum / squares),
                    2 * (adit_lanes_sum(sums[3]) / squares - adit_lanes_sum(sums[1]) / sum)};
}

/* Newton's method on the logarithm of the rate, bisecting where a step would leave the bracket. */
static double rate_by_blend(const Query *query, double blend)
{
    const double known = query->attribute->known;
    const double target = log(query->nearest_count + (known - query->nearest_count) * blend);
    const double lowest = log(query->lowest_rate);
    const double highest = log(query->highest_rate);
    if (blend == 0 || blend == 1 || query->nearest_count == known)
        return blend == 0 ? query->highest_rate : query->lowest_rate;
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    /* The answer for evenly spread values. */
    double guess = -log(blend * query->largest_excess / 3);
    for (int step = 0; step < MAX_STEPS; step++) {
        guess = CLAMP(guess, lowest, highest);
        const Sphere sphere = measure_sphere(query, exp(guess));
        const double miss = sphere.log_effective - target;
        if (fabs(miss) < TOLERANCE || guess == (miss > 0 ? highest : lowest))
            break;
        *(miss > 0 ? &low : &high) = guess;
        const double move = miss / MAX(-sphere.slope, 1e-9);
        guess += CLAMP(move, -3, 3);
        if (!(guess > low && guess < high))
            guess = (low + high) / 2;
        else if (move * move < TOLERANCE)
            break;
    }
    return exp(CLAMP(guess, lowest, highest));
}

/* How much lower the entropy of the classes around the query is than that of shuffled classes. */
ADIT_VECTORISED_FUSED static double entropy_gain(const Query *query, double rate,
                                                 double *restrict similarities)
{
    const AditKStarAttribute *self = query->attribute;
    for (gsize i = 0; i < self->padded; i++)
        similarities[i] = adit_exp(-rate * query->excesses[i]);
    const double *counts = self->class_counts;
    double gain = 0;
    for (int labelling = 0; labelling < ADIT_KSTAR_LABELLINGS; labelling++) {
        double total = 0;
        double spread = 0;
        for (guint c = 0; c < self->classes; c++, counts += self->padded) {
            double sums[ADIT_LANES] = {0};
            for (gsize first = 0; first < self->padded; first += ADIT_LANES)
                ADIT_FOR_LANES (lane)
                    sums[lane] += counts[first + lane] * similarities[first + lane];
            const double mass = adit_lanes_sum(sums);
            total += mass;
            spread += mass > 0 ? mass * log(mass) : 0;
        }
        const double entropy = log(total) - spread / total;
        gain += labelling == 0 ? -entropy : entropy / (ADIT_KSTAR_LABELLINGS - 1);
    }
    return gain;
}

static double rate_by_entropy(const Query *query, double *similarities)
{
    if (query->nearest_count == query->attribute->known)
        return query->lowest_rate;
    const double lowest = 0.25 / query->largest_excess;
    const double highest = MIN(query->highest_rate, 1000 * lowest);
    double best = lowest;
    double best_gain = -HUGE_VAL;
    for (int i = 0; i < ENTROPIC_RATES; i++) {
        const double rate = lowest * pow(highest / lowest, i / (ENTROPIC_RATES - 1.0));
        const double gain = entropy_gain(query, rate, similarities);
        if (gain > best_gain + 1e-9) {
            best_gain = gain;
            best = rate;
        }
    }
    return best;
}

/* The logarithm of a missing value's similarity, over the peak. */
static double missing_score(const Query *query, double rate, AditKStarMissing missing)
{
    const guint labels = query->attribute->labels;
    switch (missing) {
    case ADIT_KSTAR_AVERAGE:
        return log(measure_sphere(query, rate).sum / query->attribute->known);
    case ADIT_KSTAR_DELETE:
        return -HUGE_VAL;
    case ADIT_KSTAR_FARTHEST:
        return -rate * query->largest_excess;
    default:
        return rate * query->nearest + (labels ? log1p((labels - 1) * exp(-rate)) : -log(rate / 2));
    }
}

ADIT_VECTORISED void adit_kstar_attribute_score(const AditKStarAttribute *self, double value,
                                                double blend, AditKStarMissing missing,
                                                double *scratch, double *scores)
{
    if (self->distinct == 0)
        return;
    const Query query = open_query(self, value, scratch);
    const double rate = self->classes ? rate_by_entropy(&query, scratch + self->padded)
                                      : rate_by_blend(&query, blend);
    const gsize rows = self->column->length;
    const double unknown = self->known < rows ? missing_score(&query, rate, missing) : 0;
    const double *values = self->column->values;
    const gboolean nominal = self->labels > 0;
    ADIT_SIMD for (gsize row = 0; row < rows; row++)
    {
        const double excess = distance_between(nominal, values[row], value) - query.nearest;
        scores[row] += isnan(values[row]) ? unknown : -rate * excess;
    }
}
