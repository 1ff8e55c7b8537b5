#include "engine/distance/space.h"

#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/math/kernels.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"

#include <math.h>
#include <string.h>

/* The form follows the values, not how they are stored, so sparse and dense files agree. */
enum {
    SPARSE_FROM_DIMENSIONS = 128,
    SPARSE_BELOW_ONE_IN = 16,
};

const AditChoice adit_metric_choices[] = {
    {"euclidean", N_("Euclidean")},
    {"city-block", N_("City-block")},
    {"cosine", N_("Cosine")},
    {"correlation", N_("Correlation")},
    {0},
};

const AditChoice adit_scaling_choices[] = {
    {"true", N_("By range")},
    {"z-score", N_("By deviation")},
    {"false", N_("Unscaled")},
    {0},
};

typedef struct {
    AditScaling scaling;
    gboolean equal_influence;
    double *weights; /* one for each column of the table */
} Scaling;

static gboolean parse_weights(const char *list, const AditTable *table, double *weights,
                              GError **error)
{
    g_auto(GStrv) items = adit_list_split(list);
    for (char **item = items; *item; item++) {
        char *colon = strrchr(*item, ':');
        double weight;
        if (!colon || !adit_number_parse(colon + 1, strlen(colon + 1), &weight) ||
            !(weight >= 0 && isfinite(weight)))
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("“%s” is not an attribute weight such as height:2"), *item);
        *colon = '\0';
        const gint column = adit_table_require(table, g_strstrip(*item), error);
        if (column < 0)
            return FALSE;
        weights[column] = weight;
    }
    return TRUE;
}

static double scaling_unit(const Scaling *scaling, const AditStatistics *statistics)
{
    if (scaling->equal_influence)
        return G_SQRT2 * statistics->spread;
    if (scaling->scaling == ADIT_SCALE_RANGE)
        return statistics->maximum - statistics->minimum;
    return scaling->scaling == ADIT_SCALE_DEVIATION ? statistics->spread : 1;
}

static void set_up_numeric(const AditSpace *space, AditDimension *dimension, const Scaling *scaling,
                           const AditStatistics *statistics)
{
    const gboolean known = statistics->weight > 0;
    const double weight = scaling->weights[dimension->column];
    const double unit = scaling_unit(scaling, statistics);
    dimension->mean = statistics->mean;
    dimension->unit = HUGE_VAL;
    if (known && unit > 0 && weight > 0)
        dimension->unit = unit / (space->metric == ADIT_CITY_BLOCK ? weight : sqrt(weight));
    if (!known)
        return;
    /* Zero must stay zero in sparse points, and angles are measured from it. */
    if (!space->sparse && scaling->scaling == ADIT_SCALE_DEVIATION)
        dimension->offset = statistics->mean;
    else if (!space->sparse && scaling->scaling == ADIT_SCALE_RANGE &&
             !adit_space_is_angular(space))
        dimension->offset = statistics->minimum;
    dimension->fill = (statistics->mean - dimension->offset) / dimension->unit;
    dimension->low = (statistics->minimum - dimension->offset) / dimension->unit;
    dimension->high = (statistics->maximum - dimension->offset) / dimension->unit;
    dimension->variance = pow(statistics->spread / dimension->unit, 2);
}

static void set_up_nominal(AditDimension *dimension, const Scaling *scaling,
                           const AditStatistics *statistics)
{
    const gboolean known = statistics->weight > 0;
    dimension->unit = 1;
    dimension->mismatch = scaling->weights[dimension->column];
    if (scaling->equal_influence && statistics->spread > 0)
        dimension->mismatch /= statistics->spread;
    dimension->fill = known ? statistics->mean : 0;
    dimension->variance = known ? dimension->mismatch * statistics->spread / 2 : 0;
}

static gboolean set_up_dimensions(AditSpace *space, const AditTable *table, const Scaling *scaling,
                                  const AditStatistics *statistics, GError **error)
{
    double nonzero = 0;
    for (guint d = 0; d < space->dimensions; d++)
        nonzero += statistics[d].nonzero;
    space->sparse = space->dimensions >= SPARSE_FROM_DIMENSIONS &&
                    space->metric != ADIT_CORRELATION &&
                    nonzero * SPARSE_BELOW_ONE_IN < (double)table->rows * space->dimensions;
    for (guint d = 0; d < space->dimensions; d++) {
        AditDimension *dimension = &space->dimension[d];
        const AditAttribute *attribute = table->attributes[table->inputs[d]];
        dimension->column = table->inputs[d];
        if (attribute->labels) {
            dimension->labels = MAX(adit_labels_count(attribute->labels), 1);
            space->has_nominal = TRUE;
            set_up_nominal(dimension, scaling, &statistics[d]);
        } else {
            set_up_numeric(space, dimension, scaling, &statistics[d]);
        }
        if (!(dimension->high - dimension->low < 1e140))
            return adit_fail(error, ADIT_ERROR_DATA,
                             _("The values of “%s” are too far apart to square; scale them"),
                             attribute->name);
    }
    return TRUE;
}

AditSpace *adit_space_new(const AditSettings *settings, const AditTable *table, AditMissing missing,
                          const AditJob *job, GError **error)
{
    g_autoptr(AditSpace) space = g_atomic_rc_box_new0(AditSpace);
    g_autofree double *weights = adit_new(double, table->columns, error);
    space->dimensions = table->input_count;
    space->dimension = adit_new(AditDimension, space->dimensions, error);
    if (!weights || !space->dimension)
        return NULL;
    for (guint column = 0; column < table->columns; column++)
        weights[column] = 1;

    Scaling scaling = {.weights = weights};
    if (settings && adit_settings_option(settings, "distance"))
        space->metric = adit_settings_choice(settings, "distance");
    if (settings && adit_settings_option(settings, "equal-influence")) {
        scaling.scaling = adit_settings_choice(settings, "normalize");
        scaling.equal_influence = adit_settings_boolean(settings, "equal-influence");
        if (!parse_weights(adit_settings_text(settings, "weights"), table, weights, error))
            return NULL;
    }
    /* A row's length is undefined while any of it is missing. */
    space->missing = adit_space_is_angular(space) ? ADIT_MISSING_IMPUTE : missing;

    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, table->inputs, table->input_count, job, error);
    if (!statistics || !set_up_dimensions(space, table, &scaling, statistics, error))
        return NULL;
    return g_steal_pointer(&space);
}

AditSpace *adit_space_ref(const AditSpace *space)
{
    return g_atomic_rc_box_acquire((AditSpace *)space);
}

static void clear_space(AditSpace *space)
{
    g_free(space->dimension);
}

void adit_space_unref(AditSpace *space)
{
    g_atomic_rc_box_release_full(space, (GDestroyNotify)clear_space);
}

ADIT_VECTORISED void adit_space_encode(const AditSpace *space, guint dimension,
                                       const double *values, gsize count, double *coordinates)
{
    const AditDimension scale = space->dimension[dimension];
    const double stand_in = space->missing == ADIT_MISSING_IMPUTE ? scale.fill : (double)NAN;
    for (gsize i = 0; i < count; i++) {
        const double coordinate = (values[i] - scale.offset) / scale.unit;
        coordinates[i] = isnan(coordinate) ? stand_in : coordinate;
    }
}

void adit_space_finish_point(const AditSpace *space, double *point, gsize stride)
{
    if (!adit_space_is_angular(space))
        return;
    double sum = 0;
    guint numeric = 0;
    for (guint d = 0; space->metric == ADIT_CORRELATION && d < space->dimensions; d++) {
        sum += space->dimension[d].labels ? 0 : point[d * stride];
        numeric += !space->dimension[d].labels;
    }
    const double mean = numeric ? sum / numeric : 0;
    double squares = 0;
    for (guint d = 0; d < space->dimensions; d++)
        if (!space->dimension[d].labels)
            squares += (point[d * stride] - mean) * (point[d * stride] - mean);
    const double length = squares > 0 ? sqrt(squares) : HUGE_VAL;
    for (guint d = 0; d < space->dimensions; d++)
        if (!space->dimension[d].labels)
            point[d * stride] = (point[d * stride] - mean) / length;
}

double adit_space_decode(const AditSpace *space, guint dimension, double coordinate)
{
    const AditDimension *scale = &space->dimension[dimension];
    return isinf(scale->unit) ? scale->mean : coordinate * scale->unit + scale->offset;
}

AditTable *adit_space_to_table(const AditSpace *space, const AditTable *header,
                               const double *points, gsize count, GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(header->name, count);
    for (guint d = 0; d < space->dimensions; d++) {
        const AditAttribute *attribute = header->attributes[space->dimension[d].column];
        const gboolean valueless = attribute->labels && adit_labels_count(attribute->labels) == 0;
        AditColumn *column = adit_column_new(count, error);
        for (gsize i = 0; column && i < count; i++)
            column->values[i] =
                valueless ? (double)NAN
                          : adit_space_decode(space, d, points[i * space->dimensions + d]);
        if (!adit_table_builder_add(builder, adit_attribute_ref(attribute), column))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

ADIT_INLINE double gap_cost(double gap, gboolean city_block)
{
    return city_block ? fabs(gap) : gap * gap;
}

ADIT_INLINE double nominal_term(const AditDimension *scale, gboolean skip, double a, double b)
{
    const gboolean differ = skip ? fabs(a - b) > 0 : a != b;
    return differ ? scale->mismatch : 0;
}

ADIT_INLINE double numeric_term(const AditDimension *scale, gboolean city_block, gboolean skip,
                                double a, double b)
{
    const double known = isnan(a) ? b : a;
    const double reach = MAX(known - scale->low, scale->high - known);
    const double farthest = isnan(known) ? scale->high - scale->low : reach;
    const double unknown_gap = skip ? 0 : farthest;
    return gap_cost(isnan(a - b) ? unknown_gap : a - b, city_block);
}

ADIT_INLINE double term(const AditSpace *space, guint dimension, double a, double b)
{
    const AditDimension *scale = &space->dimension[dimension];
    const gboolean skip = space->missing == ADIT_MISSING_SKIP;
    const gboolean city_block = space->metric == ADIT_CITY_BLOCK;
    if (scale->labels)
        return nominal_term(scale, skip, a, b);
    return isnan(a - b) ? numeric_term(scale, city_block, skip, a, b) : gap_cost(a - b, city_block);
}

double adit_space_term(const AditSpace *space, guint dimension, double a, double b)
{
    return term(space, dimension, a, b);
}

double adit_space_strided_cost(const AditSpace *space, const double *a, gsize stride,
                               const double *b)
{
    double cost = 0;
    if (!space->has_nominal && space->metric != ADIT_CITY_BLOCK) {
        for (guint d = 0; d < space->dimensions; d++)
            cost += gap_cost(a[d * stride] - b[d], FALSE);
        if (!isnan(cost))
            return cost;
        cost = 0;
    }
    for (guint d = 0; d < space->dimensions; d++)
        cost += term(space, d, a[d * stride], b[d]);
    return cost;
}

ADIT_INLINE void sum_block_terms(const AditSpace *space, const double *restrict block,
                                 gboolean block_has_missing, const double *restrict point,
                                 const double *restrict weights, const gboolean city_block,
                                 const gboolean skip, double *restrict costs)
{
    double sums[ADIT_LANES];
    ADIT_CLEAR_SUMS(sums);
    for (gsize d = 0; d < space->dimensions; d++, block += ADIT_LANES) {
        /* A copy, since a loop that may not read a member does not vectorise. */
        const AditDimension copy = space->dimension[d];
        const AditDimension *scale = &copy;
        const double value = point[d];
        const double weight = weights ? weights[d] : 1;
        if (scale->labels) {
            ADIT_UNROLL ADIT_FOR_LANES (lane) sums[lane] +=
                weight * nominal_term(scale, skip, block[lane], value);
        } else if (block_has_missing || isnan(value)) {
            ADIT_UNROLL ADIT_FOR_LANES (lane) sums[lane] +=
                weight * numeric_term(scale, city_block, skip, block[lane], value);
        } else {
            ADIT_UNROLL ADIT_FOR_LANES (lane) sums[lane] +=
                weight * gap_cost(block[lane] - value, city_block);
        }
    }
    ADIT_FOR_LANES (lane)
        costs[lane] = sums[lane];
}

/* Known numbers alone, whose sums can stay in registers. */
ADIT_INLINE void sum_plain_terms(gsize dimensions, const double *restrict block,
                                 const double *restrict point, const gboolean city_block,
                                 double *restrict costs)
{
    double sums[ADIT_LANES];
    ADIT_CLEAR_SUMS(sums);
    for (gsize d = 0; d < dimensions; d++, block += ADIT_LANES)
        ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += 4)
            ADIT_SIMD for (int lane = 0; lane < 4; lane++) sums[strip + lane] +=
            gap_cost(block[strip + lane] - point[d], city_block);
    ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += 4)
        ADIT_SIMD for (int lane = 0; lane < 4; lane++) costs[strip + lane] = sums[strip + lane];
}

ADIT_VECTORISED void adit_space_block_costs(const AditSpace *space, const double *block,
                                            gboolean block_has_missing, const double *point,
                                            double *costs)
{
    /* Constant arguments give each case a loop without branches. */
    if (!space->has_nominal && !block_has_missing) {
        if (space->metric == ADIT_CITY_BLOCK)
            sum_plain_terms(space->dimensions, block, point, TRUE, costs);
        else
            sum_plain_terms(space->dimensions, block, point, FALSE, costs);
        /* A missing coordinate of the point spoils every lane. */
        if (!isnan(costs[0]))
            return;
    }
    const gboolean skip = space->missing == ADIT_MISSING_SKIP;
    if (space->metric == ADIT_CITY_BLOCK && skip)
        sum_block_terms(space, block, block_has_missing, point, NULL, TRUE, TRUE, costs);
    else if (space->metric == ADIT_CITY_BLOCK)
        sum_block_terms(space, block, block_has_missing, point, NULL, TRUE, FALSE, costs);
    else if (skip)
        sum_block_terms(space, block, block_has_missing, point, NULL, FALSE, TRUE, costs);
    else
        sum_block_terms(space, block, block_has_missing, point, NULL, FALSE, FALSE, costs);
}

ADIT_VECTORISED void adit_space_weighted_block_costs(const AditSpace *space, const double *block,
                                                     gboolean block_has_missing,
                                                     const double *point, const double *weights,
                                                     double *costs)
{
    g_assert(weights && space->metric == ADIT_EUCLIDEAN);
    if (space->missing == ADIT_MISSING_SKIP)
        sum_block_terms(space, block, block_has_missing, point, weights, FALSE, TRUE, costs);
    else
        sum_block_terms(space, block, block_has_missing, point, weights, FALSE, FALSE, costs);
}

double adit_space_distance(const AditSpace *space, double cost)
{
    if (adit_space_is_angular(space))
        return cost / 2;
    return space->metric == ADIT_EUCLIDEAN ? sqrt(cost) : cost;
}

double adit_space_cost_of_distance(const AditSpace *space, double distance)
{
    if (adit_space_is_angular(space))
        return distance * 2;
    return space->metric == ADIT_EUCLIDEAN ? distance * distance : distance;
}
