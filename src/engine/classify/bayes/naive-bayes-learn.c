/* Naive Bayes' counts and moments. They add up, so one pass serves every fold. */
#include "engine/classify/bayes/naive-bayes-private.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/classify/bayes/counting.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

/* Each row falls in a group: its class, within its fold if there are folds. */
typedef struct {
    const AditTable *table;
    const guint32 *groups;
    const double *group_weights;
    gsize group_count;
    AditNaiveBayes *const *models;
    guint model_count;
    const AditNaiveBayes *earlier;
} Lesson;

/* A column's values. The zeros that a sparse one leaves out become one entry for each group. */
typedef struct {
    const double *values;
    const double *weights; /* NULL when all are 1 */
    const guint32 *groups;
    gsize count;
    AditColumn *column;
    double *own_numbers;
    guint32 *own_groups;
} Entries;

static void clear_entries(Entries *entries)
{
    g_clear_pointer(&entries->column, adit_column_unref);
    g_free(entries->own_numbers);
    g_free(entries->own_groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entries, clear_entries)

static gboolean list_entries(const Lesson *lesson, guint index, Entries *entries, GError **error)
{
    const AditColumn *column = entries->column = adit_table_column(lesson->table, index, error);
    if (!column)
        return FALSE;
    if (!column->sparse) {
        *entries = (Entries){column->values, lesson->table->weights, lesson->groups, column->stored,
                             entries->column};
        return TRUE;
    }
    const gsize count = entries->count = column->stored + lesson->group_count;
    double *values = entries->own_numbers = adit_new(double, 2 * count, error);
    guint32 *groups = entries->own_groups = adit_new(guint32, count, error);
    if (!values || !groups)
        return FALSE;
    double *weights = values + count;
    double *zeros = weights + column->stored;
    for (gsize i = 0; i < column->stored; i++) {
        values[i] = column->values[i];
        groups[i] = lesson->groups[column->rows[i]];
        zeros[groups[i]] += weights[i] = adit_table_weight(lesson->table, column->rows[i]);
    }
    /* Both sums ran in row order, so a group without zeros cancels exactly. */
    for (gsize group = 0; group < lesson->group_count; group++) {
        groups[column->stored + group] = group;
        zeros[group] = fmax(lesson->group_weights[group] - zeros[group], 0);
    }
    entries->values = values;
    entries->weights = weights;
    entries->groups = groups;
    return TRUE;
}

static inline double entry_weight(const Entries *entries, gsize i)
{
    return entries->weights ? entries->weights[i] : 1;
}

static inline double rounded(double value, double precision)
{
    return precision > 0 ? rint(value / precision) * precision : value;
}

AditMoments adit_moments_merge(AditMoments a, AditMoments b)
{
    if (a.weight == 0 || b.weight == 0)
        return a.weight == 0 ? b : a;
    const double weight = a.weight + b.weight;
    const double half_gap = b.mean / 2 - a.mean / 2;
    const double unit = fmax(fmax(a.spread, b.spread), fabs(half_gap));
    if (unit == 0)
        return (AditMoments){weight, a.mean, 0};
    const double share = b.weight / weight;
    const double variance = (1 - share) * pow(a.spread / unit, 2) +
                            share * pow(b.spread / unit, 2) +
                            4 * share * (1 - share) * pow(half_gap / unit, 2);
    return (AditMoments){weight, a.mean + share * half_gap + share * half_gap,
                         sqrt(variance) * unit};
}

/* A power of two that keeps the squares of 1e300 and 1e-300 in range. */
ADIT_VECTORISED static double find_scale(const double *values, gsize count)
{
    gint64 largest = 1LL << 52;
    for (gsize i = 0; i < count; i++) {
        gint64 bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = isnan(values[i]) ? 0 : bits & G_MAXINT64;
        largest = MAX(largest, bits);
    }
    return ldexp(1, 1023 - (int)(largest >> 52));
}

/* Sums are taken from each group's first value, so they are exactly 0 when its values agree. */
typedef struct {
    double weight;
    double origin;
    double sum;
    double squares;
} Sums;

ADIT_VECTORISED static void sum_numbers(const Entries *entries, double precision, double scale,
                                        Sums *restrict all)
{
    for (gsize i = 0; i < entries->count; i++) {
        const double value = rounded(entries->values[i], precision) * scale;
        if (isnan(value))
            continue;
        Sums *sums = &all[entries->groups[i]];
        if (G_UNLIKELY(sums->weight == 0))
            sums->origin = value;
        const double weight = entry_weight(entries, i);
        const double offset = value - sums->origin;
        sums->weight += weight;
        sums->sum += weight * offset;
        sums->squares += weight * offset * offset;
    }
}

/* Returns the input's cells for each group. */
static AditMoments *tally(const AditBayesInput *input, const Entries *entries, gsize group_count,
                          GError **error)
{
    g_autofree AditMoments *cells = adit_new(AditMoments, group_count * input->values, error);
    g_autofree Sums *sums = adit_new(Sums, group_count, error);
    if (!cells || !sums)
        return NULL;
    if (input->kind == ADIT_FACTOR_COUNT) {
        for (gsize i = 0; i < entries->count; i++)
            if (!isnan(entries->values[i]))
                cells[(gsize)entries->groups[i] * input->values + (guint)entries->values[i]]
                    .weight += entry_weight(entries, i);
        return g_steal_pointer(&cells);
    }
    const double scale = find_scale(entries->values, entries->count);
    sum_numbers(entries, input->precision, scale, sums);
    for (gsize group = 0; group < group_count; group++) {
        const Sums *own = &sums[group];
        if (own->weight == 0)
            continue;
        const double mean = own->sum / own->weight;
        cells[group] =
            (AditMoments){own->weight, (own->origin + mean) / scale,
                          sqrt(fmax(own->squares / own->weight - mean * mean, 0)) / scale};
    }
    return g_steal_pointer(&cells);
}

static gboolean place_kernels(AditBayesInput *input, const AditBayesInput *earlier,
                              const Entries *entries, guint classes, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(entries->values, entries->count, error);
    g_autofree AditKernel *values = adit_new(AditKernel, entries->count, error);
    g_autofree gsize *starts = adit_new(gsize, classes + 1, error);
    g_autofree gsize *counts = adit_new(gsize, classes, error);
    if (!order || !values || !starts || !counts)
        return FALSE;
    for (gsize i = 0; i < entries->count; i++)
        starts[entries->groups[i] + 1]++;
    for (guint c = 0; c < classes; c++)
        starts[c + 1] += starts[c];
    for (gsize i = 0; i < entries->count; i++) {
        const guint32 c = entries->groups[order[i]];
        const AditKernel value = {rounded(entries->values[order[i]], input->precision),
                                  entry_weight(entries, order[i])};
        if (!isnan(value.centre) && value.weight > 0)
            values[starts[c] + counts[c]++] = value;
    }
    for (guint c = 0; c < classes; c++)
        if (!adit_kernel_density_extend(&input->densities[c], &earlier->densities[c],
                                        values + starts[c], counts[c], input->precision, error))
            return FALSE;
    return TRUE;
}

static gboolean learn_input(const Lesson *lesson, guint index, GError **error)
{
    AditNaiveBayes *self = lesson->models[0];
    AditBayesInput *input = &self->inputs[index];
    const AditBayesInput *earlier = &lesson->earlier->inputs[index];
    g_auto(Entries) entries = {0};
    if (!list_entries(lesson, input->column, &entries, error))
        return FALSE;
    g_autofree AditMoments *cells = tally(input, &entries, lesson->group_count, error);
    if (!cells ||
        (input->densities && !place_kernels(input, earlier, &entries, lesson->group_count, error)))
        return FALSE;
    for (gsize cell = 0; cell < lesson->group_count * input->values; cell++)
        input->cells[cell] = adit_moments_merge(earlier->cells[cell], cells[cell]);
    adit_naive_bayes_derive(self, input);
    return TRUE;
}

/* A fold gets the folds before it and those after it. Subtracting it from the whole would leave
 * rounding errors where a count or a variance should be 0. */
static gboolean learn_input_in_folds(const Lesson *lesson, guint index, GError **error)
{
    const AditBayesInput *layout = &lesson->models[0]->inputs[index];
    const guint folds = lesson->model_count;
    const gsize size = lesson->group_count / folds * layout->values;
    g_auto(Entries) entries = {0};
    if (!list_entries(lesson, layout->column, &entries, error))
        return FALSE;
    g_autofree AditMoments *cells = tally(layout, &entries, lesson->group_count, error);
    if (!cells)
        return FALSE;
    for (gsize cell = 0; cell < size; cell++) {
        AditMoments before = {0};
        AditMoments after = {0};
        for (guint fold = 0; fold < folds; fold++) {
            lesson->models[fold]->inputs[index].cells[cell] = before;
            before = adit_moments_merge(before, cells[fold * size + cell]);
        }
        for (guint fold = folds; fold-- > 0;) {
            AditMoments *own = &lesson->models[fold]->inputs[index].cells[cell];
            *own = adit_moments_merge(*own, after);
            after = adit_moments_merge(after, cells[fold * size + cell]);
        }
    }
    for (guint fold = 0; fold < folds; fold++)
        adit_naive_bayes_derive(lesson->models[fold], &lesson->models[fold]->inputs[index]);
    return TRUE;
}

static void learn_inputs(const Lesson *lesson, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end && !*chunk->error; i++)
        (lesson->earlier ? learn_input : learn_input_in_folds)(lesson, i, chunk->error);
}

static gboolean teach(Lesson lesson, const guint32 *folds, const AditJob *job, GError **error)
{
    const AditTable *table = lesson.table;
    const guint classes = lesson.models[0]->model.outputs;
    g_autofree guint32 *groups = adit_class_codes(table, error);
    if (!groups)
        return FALSE;
    for (gsize row = 0; folds && row < table->rows; row++)
        groups[row] += folds[row] * classes;
    lesson.groups = groups;
    lesson.group_count = (gsize)lesson.model_count * classes;
    g_autofree double *weights = adit_new(double, lesson.group_count, error);
    if (!(lesson.group_weights = weights))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        weights[groups[row]] += adit_table_weight(table, row);
    for (guint c = 0; c < classes; c++) {
        double total = lesson.earlier ? lesson.earlier->class_weights[c] : 0;
        for (guint m = 0; m < lesson.model_count; m++)
            total += weights[m * classes + c];
        for (guint m = 0; m < lesson.model_count; m++)
            lesson.models[m]->class_weights[c] = total - (folds ? weights[m * classes + c] : 0);
    }
    return adit_parallel_for(job, table->input_count, adit_chunk_size(8.0 * table->rows, 1),
                             learn_inputs, &lesson, error);
}

gboolean adit_naive_bayes_learn(AditNaiveBayes *self, const AditNaiveBayes *earlier,
                                const AditTable *rows, const AditJob *job, GError **error)
{
    return teach((Lesson){rows, .models = &self, .model_count = 1, .earlier = earlier}, NULL, job,
                 error);
}

gboolean adit_naive_bayes_learn_folds(AditNaiveBayes *const *models, const guint32 *folds,
                                      guint fold_count, const AditJob *job, GError **error)
{
    return teach((Lesson){models[0]->table, .models = models, .model_count = fold_count}, folds,
                 job, error);
}

/* The mean gap between distinct values. */
static void find_precision(const AditNaiveBayes *self, const AditChunk *chunk)
{
    AditBayesInput *input = &self->inputs[chunk->begin];
    if (input->kind != ADIT_FACTOR_MASS && input->kind != ADIT_FACTOR_KERNEL)
        return;
    g_autoptr(AditColumn) column = adit_table_column(self->table, input->column, chunk->error);
    g_autofree guint32 *order =
        column ? adit_sorted_order(column->values, column->stored, chunk->error) : NULL;
    if (!order)
        return;
    const gboolean has_zeros = column->stored < column->length;
    gsize distinct = has_zeros;
    double low = has_zeros ? 0 : HUGE_VAL;
    double high = has_zeros ? 0 : -HUGE_VAL;
    double last = NAN;
    for (gsize i = 0; i < column->stored && !isnan(column->values[order[i]]); i++) {
        const double value = column->values[order[i]];
        distinct += value != last && !(has_zeros && value == 0);
        low = MIN(low, value);
        high = MAX(high, value);
        last = value;
    }
    input->precision = distinct > 1 ? fmin(high - low, G_MAXDOUBLE) / (distinct - 1) : 0.01;
}

gboolean adit_naive_bayes_find_precisions(AditNaiveBayes *self, const AditJob *job, GError **error)
{
    return adit_parallel_for(job, self->table->input_count, 1, find_precision, self, error);
}
