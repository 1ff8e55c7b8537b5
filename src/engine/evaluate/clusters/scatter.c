#include "engine/evaluate/clusters/scatter.h"

#include "engine/base/memory.h"
#include "engine/cluster/partition/centres.h"

#include <math.h>

typedef struct {
    const AditPoints *points;
    const AditTallyLayout *layout;
    const gint32 *clusters;
    guint k;
    const double *tallies; /* k of them, then their sum */
    double *sums;          /* one for each cluster */
    AditScatter *result;
} Survey;

void adit_scatter_free(AditScatter *scatter)
{
    g_free(scatter->centres);
    g_free(scatter->distances);
    g_free(scatter);
}

static const double *tally_of(const Survey *survey, gsize cluster)
{
    return survey->tallies + cluster * survey->layout->width;
}

static double weight_of(const Survey *survey, gsize cluster)
{
    return tally_of(survey, cluster)[ADIT_TALLY_WEIGHT];
}

static const double *centre_of(const Survey *survey, gsize cluster)
{
    return survey->result->centres + cluster * survey->points->dimensions;
}

static void sum_by_cluster(const Survey *survey, const double *values)
{
    for (guint c = 0; c < survey->k; c++)
        survey->sums[c] = 0;
    for (gsize row = 0; row < survey->points->count; row++)
        if (survey->clusters[row] >= 0)
            survey->sums[survey->clusters[row]] +=
                adit_table_weight(survey->points->table, row) * values[row];
}

typedef struct {
    double to_modes; /* the cost of the rows that differ from the most frequent labels */
    double pairs;    /* the cost of the unordered pairs that differ */
} NominalScatter;

static NominalScatter nominal_scatter(const Survey *survey, gsize cluster)
{
    const AditSpace *space = survey->points->space;
    const double total = weight_of(survey, cluster);
    NominalScatter scatter = {0};
    for (guint d = 0; space->has_nominal && d < space->dimensions; d++) {
        const double *weights = tally_of(survey, cluster) + survey->layout->places[d];
        double first = total;
        double largest = 0;
        double squares = 0;
        for (guint label = 1; label < space->dimension[d].labels; label++) {
            first -= weights[label];
            largest = MAX(largest, weights[label]);
            squares += weights[label] * weights[label];
        }
        scatter.to_modes += space->dimension[d].mismatch * (total - MAX(largest, first));
        scatter.pairs +=
            space->dimension[d].mismatch * (total * total - squares - first * first) / 2;
    }
    return scatter;
}

static double squares_between_means(const Survey *survey)
{
    const AditSpace *space = survey->points->space;
    const double *all = tally_of(survey, survey->k);
    double squares = 0;
    for (guint c = 0; c < survey->k; c++)
        for (guint d = 0; weight_of(survey, c) > 0 && d < space->dimensions; d++)
            if (!space->dimension[d].labels)
                squares += weight_of(survey, c) *
                           pow(centre_of(survey, c)[d] -
                                   all[survey->layout->places[d]] / all[ADIT_TALLY_WEIGHT],
                               2);
    return squares;
}

/* @squares holds each row's squared distance to its centre. */
static void add_up_squares(const Survey *survey, const double *squares)
{
    AditScatter *result = survey->result;
    const double weight = weight_of(survey, survey->k);
    double numeric = squares_between_means(survey);
    double unexplained = 0;
    guint filled = 0;
    sum_by_cluster(survey, squares);
    for (guint c = 0; c < survey->k; c++) {
        if (!(weight_of(survey, c) > 0))
            continue;
        const NominalScatter nominal = nominal_scatter(survey, c);
        const double about_means = MAX(survey->sums[c] - nominal.to_modes, 0);
        result->sse += survey->sums[c];
        result->within += weight_of(survey, c) * about_means + nominal.pairs;
        unexplained += about_means + nominal.pairs / weight_of(survey, c);
        numeric += about_means;
        filled++;
    }
    result->total = weight * numeric + nominal_scatter(survey, survey->k).pairs;
    result->calinski_harabasz = NAN;
    if (filled > 1 && weight > filled && unexplained > 0)
        result->calinski_harabasz = (result->total / weight - unexplained) / (filled - 1) /
                                    (unexplained / (weight - filled));
}

static gboolean find_davies_bouldin(const Survey *survey, const AditJob *job, GError **error)
{
    const AditSpace *space = survey->points->space;
    double sum = 0;
    guint filled = 0;
    sum_by_cluster(survey, survey->result->distances);
    for (guint c = 0; c < survey->k; c++) {
        if (!(weight_of(survey, c) > 0))
            continue;
        double worst = 0;
        for (guint other = 0; other < survey->k; other++) {
            if (other == c || !(weight_of(survey, other) > 0))
                continue;
            const double gap = adit_space_distance(
                space, adit_space_cost(space, centre_of(survey, c), centre_of(survey, other)));
            const double widths = survey->sums[c] / weight_of(survey, c) +
                                  survey->sums[other] / weight_of(survey, other);
            worst = gap > 0 ? MAX(worst, widths / gap) : worst;
        }
        sum += worst;
        filled++;
        if (!adit_job_check(job, error))
            return FALSE;
    }
    survey->result->davies_bouldin = filled > 1 ? sum / filled : (double)NAN;
    return TRUE;
}

static gboolean measure(const Survey *survey, const AditJob *job, GError **error)
{
    const AditPoints *points = survey->points;
    AditScatter *result = survey->result;
    /* Squares are Euclidean whatever the metric. */
    AditSpace euclidean_space = *points->space;
    AditPoints euclidean = *points;
    euclidean_space.metric = ADIT_EUCLIDEAN;
    euclidean.space = &euclidean_space;
    if (!adit_costs_to_centres(&euclidean, survey->clusters, survey->k, result->centres,
                               result->distances, job, error))
        return FALSE;
    add_up_squares(survey, result->distances);

    for (gsize c = 0; c < survey->k; c++)
        adit_space_finish_point(points->space, result->centres + c * points->dimensions, 1);
    if (points->space->metric != ADIT_EUCLIDEAN &&
        !adit_costs_to_centres(points, survey->clusters, survey->k, result->centres,
                               result->distances, job, error))
        return FALSE;
    for (gsize row = 0; row < points->count; row++)
        result->distances[row] = adit_space_distance(points->space, result->distances[row]);
    return find_davies_bouldin(survey, job, error);
}

AditScatter *adit_scatter_new(const AditPoints *points, const gint32 *clusters, guint k,
                              const AditJob *job, GError **error)
{
    g_autoptr(AditTallyLayout) layout = adit_tally_layout_new(points, error);
    if (!layout || !adit_job_afford(job, 32.0 * k * layout->width, error))
        return NULL;
    g_autoptr(AditScatter) result = g_new0(AditScatter, 1);
    g_autofree double *tallies = adit_new(double, (k + 1) * layout->width, error);
    g_autofree double *sums = adit_new(double, k, error);
    result->centres = adit_new(double, ((gsize)k * points->dimensions), error);
    result->distances = adit_new(double, points->count, error);
    if (!tallies || !sums || !result->centres || !result->distances ||
        !adit_tally_clusters(layout, clusters, k, tallies, job, error))
        return NULL;
    for (gsize c = 0; c < k; c++) {
        adit_tally_centre(layout, tallies + c * layout->width,
                          result->centres + c * points->dimensions);
        for (gsize i = 0; i < layout->width; i++)
            tallies[k * layout->width + i] += tallies[c * layout->width + i];
    }
    const Survey survey = {points, layout, clusters, k, tallies, sums, result};
    return measure(&survey, job, error) ? g_steal_pointer(&result) : NULL;
}
