#include "engine/table/statistics.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/math/simd.h"

#include <math.h>

/* Independent accumulators let the loops vectorise without reordering any sum. */
enum {
    STRIPES = 8,
};

typedef struct {
    const AditTable *table;
    const guint *columns;
    double total_weight;
    AditStatistics *results;
} Survey;

/* A column's entries with their weights, and the weight of the zeros that it leaves out. */
typedef struct {
    const double *values;
    const double *weights;
    gsize count;
    double zeros_weight;
} Entries;

typedef struct {
    double weight;
    double sum;
    double squares;
} Moments;

static double entry_weight(const Entries *entries, gsize i)
{
    return entries->weights ? entries->weights[i] : 1;
}

ADIT_VECTORISED static void find_extent(const Entries *entries, AditStatistics *result)
{
    double low[STRIPES];
    double high[STRIPES];
    for (int s = 0; s < STRIPES; s++)
        high[s] = -(low[s] = INFINITY);
    for (gsize begin = 0; begin < entries->count; begin += STRIPES) {
        const int stripes = MIN(STRIPES, entries->count - begin);
        for (int s = 0; s < stripes; s++) {
            const double value = entries->values[begin + s];
            low[s] = value < low[s] && value > -HUGE_VAL ? value : low[s];
            high[s] = value > high[s] && value < HUGE_VAL ? value : high[s];
        }
    }
    result->minimum = result->maximum = entries->zeros_weight > 0 ? 0 : NAN;
    for (int s = 0; s < STRIPES; s++) {
        if (low[s] <= high[s]) {
            result->minimum = fmin(result->minimum, low[s]);
            result->maximum = fmax(result->maximum, high[s]);
        }
    }
    gsize missing = 0;
    gsize nonzero = 0;
    for (gsize i = 0; i < entries->count; i++) {
        missing += isnan(entries->values[i]) != 0;
        nonzero += entries->values[i] != 0;
    }
    result->missing = missing;
    result->nonzero = nonzero;
}

/* The moments of (value * @factor - @origin). */
ADIT_VECTORISED static Moments sum_moments(const Entries *entries, double factor, double origin)
{
    double weight[STRIPES] = {0};
    double sum[STRIPES] = {0};
    double squares[STRIPES] = {0};
    for (gsize begin = 0; begin < entries->count; begin += STRIPES) {
        const int stripes = MIN(STRIPES, entries->count - begin);
        for (int s = 0; s < stripes; s++) {
            const double value = entries->values[begin + s];
            const gboolean known = fabs(value) < HUGE_VAL;
            const double given = entry_weight(entries, begin + s);
            const double w = known ? given : 0;
            const double offset = known ? value * factor - origin : 0;
            weight[s] += w;
            sum[s] += w * offset;
            squares[s] += w * offset * offset;
        }
    }
    const double zeros = entries->zeros_weight;
    Moments total = {zeros, -zeros * origin, zeros * origin * origin};
    for (int s = 0; s < STRIPES; s++) {
        total.weight += weight[s];
        total.sum += sum[s];
        total.squares += squares[s];
    }
    return total;
}

static void summarise_numbers(const Entries *entries, AditStatistics *result)
{
    /* Scaling by a power of two is exact, and keeps the squares of 1e300 and 1e-300 in range. */
    int exponent = 0;
    frexp(fmax(fmax(fabs(result->minimum), fabs(result->maximum)), 1e-305), &exponent);
    const double factor = ldexp(1, -exponent);
    const Moments raw = sum_moments(entries, factor, 0);
    result->weight = raw.weight;
    if (!(raw.weight > 0))
        return;
    const double mean =
        CLAMP(raw.sum / raw.weight, result->minimum * factor, result->maximum * factor);
    const double squares = sum_moments(entries, factor, mean).squares;
    result->mean = mean / factor;
    result->spread = sqrt(squares / raw.weight) / factor;
    if (raw.weight > 1)
        result->deviation = sqrt(squares / (raw.weight - 1)) / factor;
}

static double *count_labels(const Entries *entries, guint labels, GError **error)
{
    double *weights = adit_new(double, labels, error);
    if (!weights)
        return NULL;
    weights[0] = entries->zeros_weight;
    for (gsize i = 0; i < entries->count; i++)
        if (!isnan(entries->values[i]))
            weights[(guint)entries->values[i]] += entry_weight(entries, i);
    return weights;
}

static void summarise_labels(const Entries *entries, guint labels, AditStatistics *result,
                             GError **error)
{
    g_autofree double *weights = count_labels(entries, labels, error);
    if (!weights)
        return;
    double squares = 0;
    for (guint label = 0; label < labels; label++) {
        result->weight += weights[label];
        squares += weights[label] * weights[label];
    }
    if (result->weight > 0) {
        result->mean = adit_argmax(weights, labels);
        result->spread = 1 - squares / (result->weight * result->weight);
    }
}

/* Points @entries into @column, and into @gathered if the weights must be gathered. */
static gboolean list_entries(const AditTable *table, const AditColumn *column, double total_weight,
                             Entries *entries, double **gathered, GError **error)
{
    *entries = (Entries){column->values, table->weights, column->stored, 0};
    if (!column->sparse)
        return TRUE;
    double stored_weight = column->stored;
    if (table->weights) {
        if (!(entries->weights = *gathered = adit_new(double, column->stored, error)))
            return FALSE;
        stored_weight = 0;
        for (gsize entry = 0; entry < column->stored; entry++)
            stored_weight += (*gathered)[entry] = table->weights[column->rows[entry]];
    }
    if (column->stored < column->length)
        entries->zeros_weight = MAX(total_weight - stored_weight, 0);
    return TRUE;
}

static void survey_columns(const Survey *survey, const AditChunk *chunk)
{
    const AditTable *table = survey->table;
    for (gsize i = chunk->begin; i < chunk->end && !*chunk->error; i++) {
        const guint index = survey->columns ? survey->columns[i] : i;
        g_autoptr(AditColumn) column = adit_table_column(table, index, chunk->error);
        g_autofree double *gathered = NULL;
        Entries entries;
        if (!column ||
            !list_entries(table, column, survey->total_weight, &entries, &gathered, chunk->error))
            return;
        AditStatistics *result = &survey->results[i];
        *result = (AditStatistics){.mean = NAN, .deviation = NAN, .spread = NAN};
        find_extent(&entries, result);
        const AditLabels *labels = table->attributes[index]->labels;
        if (labels)
            summarise_labels(&entries, adit_labels_count(labels), result, chunk->error);
        else
            summarise_numbers(&entries, result);
    }
}

AditStatistics *adit_statistics_new(const AditTable *table, const guint *columns, guint count,
                                    const AditJob *job, GError **error)
{
    g_autofree AditStatistics *results = adit_new(AditStatistics, count, error);
    const Survey survey = {table, columns, adit_table_total_weight(table), results};
    if (!results || !adit_parallel_for(job, count, adit_chunk_size(4.0 * table->rows, 1),
                                       survey_columns, &survey, error))
        return NULL;
    return g_steal_pointer(&results);
}

double *adit_label_weights(const AditTable *table, guint column, GError **error)
{
    g_autoptr(AditColumn) values = adit_table_column(table, column, error);
    g_autofree double *gathered = NULL;
    Entries entries;
    if (!values ||
        !list_entries(table, values, adit_table_total_weight(table), &entries, &gathered, error))
        return NULL;
    return count_labels(&entries, adit_labels_count(table->attributes[column]->labels), error);
}
