#include "engine/filter/projection/features.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/simd.h"
#include "engine/table/statistics.h"

#include <math.h>

enum {
    FEWEST_SPARSE_FEATURES = 64,
};

#define DENSEST_SPARSE 0.08

static void clear_features(AditFeatures *features)
{
    g_free(features->feature);
}

AditFeatures *adit_features_ref(const AditFeatures *features)
{
    return g_atomic_rc_box_acquire((AditFeatures *)features);
}

void adit_features_unref(AditFeatures *features)
{
    g_atomic_rc_box_release_full(features, (GDestroyNotify)clear_features);
}

typedef struct {
    AditFeatures *features;
    AditFeatureScaling scaling;
    double weight;
} Survey;

/* @spread has the total weight as its divisor. */
static void add_feature(const Survey *survey, AditFeature feature, double mean, double spread)
{
    AditFeatures *features = survey->features;
    const double deviation =
        hypot(spread, features->centred ? 0 : mean) * sqrt(survey->weight / features->degrees);
    if (features->centred && !(deviation > G_MINDOUBLE))
        return;
    feature.centre = features->centred ? mean : 0;
    feature.scale = survey->scaling == ADIT_FEATURES_STANDARDIZED ? 1 / deviation : 1;
    feature.deviation = deviation * feature.scale;
    features->variance += feature.deviation * feature.deviation;
    features->feature[features->count++] = feature;
}

static gboolean add_indicators(const Survey *survey, const AditTable *table, guint column,
                               const AditStatistics *statistics, GError **error)
{
    const guint labels = adit_labels_count(table->attributes[column]->labels);
    g_autofree double *weights = adit_label_weights(table, column, error);
    if (!weights)
        return FALSE;
    const double absent = statistics->missing > 0 ? survey->weight - statistics->weight : 0;
    for (guint label = labels == 2; label < labels; label++) {
        const double fill = labels > 1 && label == statistics->mean;
        const double share = (weights[label] + fill * absent) / survey->weight;
        const gboolean constant = share > 1 - 1e-12;
        add_feature(survey, (AditFeature){column, label, fill}, share,
                    constant ? 0 : sqrt(share * (1 - share)));
    }
    return TRUE;
}

AditFeatures *adit_features_new(const AditTable *table, const GArray *columns,
                                AditFeatureScaling scaling, const AditJob *job, GError **error)
{
    const guint *column = (const guint *)(gconstpointer)columns->data;
    const AditJob aside = adit_job_aside(job);
    g_autofree AditStatistics *all =
        adit_statistics_new(table, column, columns->len, &aside, error);
    gsize most = 0;
    for (guint i = 0; i < columns->len; i++)
        most += MAX(adit_labels_count(table->attributes[column[i]]->labels), 1);
    g_autoptr(AditFeatures) features = g_atomic_rc_box_new0(AditFeatures);
    const Survey survey = {features, scaling, adit_table_total_weight(table)};
    *features = (AditFeatures){.feature = adit_new(AditFeature, most, error),
                               .centred = scaling != ADIT_FEATURES_RAW,
                               .standardized = scaling == ADIT_FEATURES_STANDARDIZED,
                               .degrees = survey.weight >= 2 ? survey.weight - 1 : survey.weight,
                               .negative = -1};
    if (!all || !features->feature)
        return NULL;
    double entries = 0;
    for (guint i = 0; i < columns->len; i++) {
        const AditStatistics *statistics = &all[i];
        const guint labels = adit_labels_count(table->attributes[column[i]]->labels);
        if (!(statistics->weight > 0))
            continue;
        entries += labels == 1   ? table->rows - statistics->missing
                   : labels <= 2 ? statistics->nonzero
                                 : table->rows;
        if (statistics->minimum < 0 && features->negative < 0)
            features->negative = column[i];
        if (labels == 0)
            add_feature(&survey, (AditFeature){column[i], -1, statistics->mean}, statistics->mean,
                        statistics->spread * sqrt(statistics->weight / survey.weight));
        else if (!add_indicators(&survey, table, column[i], statistics, error))
            return NULL;
    }
    features->sparse = features->count >= FEWEST_SPARSE_FEATURES &&
                       entries < DENSEST_SPARSE * table->rows * features->count;
    return g_steal_pointer(&features);
}

char *adit_feature_name(const AditFeature *feature, const AditTable *table)
{
    const AditAttribute *attribute = table->attributes[feature->column];
    if (adit_labels_count(attribute->labels) < 2)
        return g_strdup(attribute->name);
    return g_strconcat(attribute->name, "=", adit_labels_get(attribute->labels, feature->label),
                       NULL);
}

ADIT_INLINE double raw_value(AditFeature feature, double cell)
{
    const double known = feature.label < 0 ? cell : (double)(cell == feature.label);
    return fabs(cell) < HUGE_VAL ? known : feature.fill;
}

ADIT_VECTORISED void adit_feature_read(const AditFeature *feature, const AditTable *table,
                                       gsize begin, gsize count, gboolean weighted, double *values)
{
    const AditFeature held = *feature;
    const double *cells = adit_table_read(table, held.column, begin, count, values);
    ADIT_SIMD for (gsize i = 0; i < count; i++) values[i] =
        (raw_value(held, cells[i]) - held.centre) * held.scale;
    if (weighted && table->weights)
        for (gsize i = 0; i < count; i++)
            values[i] *= sqrt(table->weights[begin + i]);
}

typedef struct {
    const AditFeatures *features;
    const AditTable *table;
    gboolean weighted;
    AditOperand *operand;
} Encoding;

static void fill_dense(const Encoding *work, const AditChunk *chunk)
{
    const gsize rows = work->table->rows;
    for (gsize i = chunk->begin; i < chunk->end; i++)
        adit_feature_read(&work->features->feature[i], work->table, 0, rows, work->weighted,
                          work->operand->dense + i * rows);
}

static double root_weight(const Encoding *work, gsize row)
{
    return work->weighted && work->table->weights ? sqrt(work->table->weights[row]) : 1;
}

/* Which of the @count features of one attribute a cell may make non-zero. */
static gsize feature_of_cell(const AditFeature *features, gsize count, gsize usual, double cell)
{
    if (isnan(cell))
        return usual;
    gsize low = 0;
    for (gsize high = count - 1; low < high;) {
        const gsize middle = (low + high) / 2;
        if (features[middle].label < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Counts the attribute's entries into `starts`, or places them once there is room. */
static gboolean visit_attribute(const Encoding *work, gsize first, gsize count, GError **error)
{
    const AditFeature *features = work->features->feature + first;
    AditSparseSide *side = &work->operand->by_rows;
    g_autoptr(AditColumn) column =
        features->label == 0 ? adit_table_dense_column(work->table, features->column, error)
                             : adit_table_column(work->table, features->column, error);
    if (!column)
        return FALSE;
    gsize usual = 0;
    while (usual + 1 < count && features[usual].fill == 0)
        usual++;
    for (gsize entry = 0; entry < column->stored; entry++) {
        const gsize i = feature_of_cell(features, count, usual, column->values[entry]);
        const double value = raw_value(features[i], column->values[entry]);
        const gsize row = adit_column_row(column, entry);
        if (value == 0)
            continue;
        if (!side->values) {
            side->starts[row + 2]++;
        } else {
            const gsize place = side->starts[row + 1]++;
            side->indices[place] = first + i;
            side->values[place] = value * features[i].scale * root_weight(work, row);
        }
    }
    return TRUE;
}

static gboolean visit_attributes(const Encoding *work, const AditJob *job, GError **error)
{
    const AditFeature *feature = work->features->feature;
    for (gsize first = 0, end = 0; first < work->features->count; first = end) {
        while (end < work->features->count && feature[end].column == feature[first].column)
            end++;
        if (!adit_job_check(job, error) || !visit_attribute(work, first, end - first, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean fill_sparse(const Encoding *work, const AditJob *job, GError **error)
{
    AditOperand *operand = work->operand;
    AditSparseSide *side = &operand->by_rows;
    if (!(side->starts = adit_new(gsize, operand->rows + 2, error)) ||
        !visit_attributes(work, job, error))
        return FALSE;
    for (gsize row = 0; row < operand->rows; row++)
        side->starts[row + 2] += side->starts[row + 1];
    side->indices = adit_new(guint32, side->starts[operand->rows + 1], error);
    side->values = adit_new(double, side->starts[operand->rows + 1], error);
    if (!side->indices || !side->values || !visit_attributes(work, job, error))
        return FALSE;
    if (!work->features->centred)
        return TRUE;
    side->factors = adit_new(double, operand->rows, error);
    operand->by_columns.factors = adit_new(double, operand->columns, error);
    if (!side->factors || !operand->by_columns.factors)
        return FALSE;
    for (gsize row = 0; row < operand->rows; row++)
        side->factors[row] = root_weight(work, row);
    for (gsize i = 0; i < operand->columns; i++)
        operand->by_columns.factors[i] =
            work->features->feature[i].centre * work->features->feature[i].scale;
    return TRUE;
}

AditOperand *adit_features_operand(const AditFeatures *features, const AditTable *table,
                                   gboolean weighted, const AditJob *job, GError **error)
{
    g_autoptr(AditOperand) operand = g_new(AditOperand, 1);
    *operand = (AditOperand){table->rows, features->count};
    const Encoding work = {features, table, weighted, operand};
    if (features->sparse)
        return fill_sparse(&work, job, error) ? g_steal_pointer(&operand) : NULL;
    const AditJob aside = adit_job_aside(job);
    if (!adit_job_afford(job, 8.0 * table->rows * features->count, error) ||
        !(operand->dense = adit_new(double, table->rows * features->count, error)) ||
        !adit_parallel_for(&aside, features->count, adit_chunk_size(4.0 * table->rows, 1),
                           fill_dense, &work, error))
        return NULL;
    return g_steal_pointer(&operand);
}
