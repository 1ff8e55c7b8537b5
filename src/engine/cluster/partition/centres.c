#include "engine/cluster/partition/centres.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"

#include <math.h>

typedef struct {
    const AditTallyLayout *layout;
    const gint32 *clusters;
} Tallying;

typedef struct {
    const AditPoints *points;
    guint k;
    const guint32 *members; /* the rows, cluster by cluster */
    const gsize *starts;
    double *centres;
} Grouping;

typedef struct {
    const AditPoints *points;
    const gint32 *clusters;
    const AditProbe *probes;
    double *costs;
} Costing;

AditTallyLayout *adit_tally_layout_new(const AditPoints *points, GError **error)
{
    g_autoptr(AditTallyLayout) layout = g_new0(AditTallyLayout, 1);
    layout->points = points;
    layout->width = ADIT_TALLY_HEAD;
    if (!(layout->places = adit_new(gsize, points->dimensions, error)))
        return NULL;
    for (guint d = 0; d < points->dimensions; d++) {
        layout->places[d] = layout->width;
        layout->width += MAX(points->space->dimension[d].labels, 1);
    }
    return g_steal_pointer(&layout);
}

void adit_tally_layout_free(AditTallyLayout *layout)
{
    g_free(layout->places);
    g_free(layout);
}

static void add_coordinate(const AditTallyLayout *layout, double *tally, guint d, double coordinate,
                           double weight)
{
    if (layout->points->space->dimension[d].labels)
        tally[layout->places[d] + (gsize)coordinate] += weight;
    else
        tally[layout->places[d]] += weight * coordinate;
}

void adit_tally_add(const AditTallyLayout *layout, double *tally, gsize row, double share)
{
    const AditPoints *points = layout->points;
    const AditSparseRows *rows = points->sparse;
    const double weight = share * adit_table_weight(points->table, row);
    tally[ADIT_TALLY_ROWS] += share;
    tally[ADIT_TALLY_WEIGHT] += weight;
    if (points->has_missing)
        return;
    if (rows) {
        for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++)
            add_coordinate(layout, tally, rows->features[i], rows->values[i], weight);
        return;
    }
    const double *lane = adit_points_block(points, row / ADIT_LANES) + row % ADIT_LANES;
    if (points->space->has_nominal) {
        for (gsize d = 0; d < points->dimensions; d++)
            add_coordinate(layout, tally, d, lane[d * ADIT_LANES], weight);
    } else {
        for (gsize d = 0; d < points->dimensions; d++)
            tally[ADIT_TALLY_HEAD + d] += weight * lane[d * ADIT_LANES];
    }
}

/* The first label has the weight that the others lack, since sparse rows leave it out. */
static double most_frequent_label(const double *weights, guint labels, double total)
{
    guint best = 0;
    double best_weight = total;
    for (guint label = 1; label < labels; label++)
        best_weight -= weights[label];
    for (guint label = 1; label < labels; label++) {
        if (weights[label] > best_weight) {
            best = label;
            best_weight = weights[label];
        }
    }
    return best;
}

void adit_tally_centre(const AditTallyLayout *layout, const double *tally, double *centre)
{
    const AditSpace *space = layout->points->space;
    const double weight = tally[ADIT_TALLY_WEIGHT];
    if (!(weight > 0 && tally[ADIT_TALLY_ROWS] > 0))
        return;
    for (guint d = 0; d < space->dimensions; d++) {
        const double *sums = tally + layout->places[d];
        const guint labels = space->dimension[d].labels;
        centre[d] = labels ? most_frequent_label(sums, labels, weight) : *sums / weight;
    }
}

static void tally_rows(const Tallying *tallying, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++)
        if (tallying->clusters[row] >= 0)
            adit_tally_add(tallying->layout,
                           chunk->sums + tallying->clusters[row] * tallying->layout->width, row, 1);
}

gboolean adit_tally_clusters(const AditTallyLayout *layout, const gint32 *clusters, guint k,
                             double *tallies, const AditJob *job, GError **error)
{
    const Tallying tallying = {layout, clusters};
    return adit_parallel_sum(job, layout->points->count,
                             adit_chunk_size(adit_points_row_work(layout->points), ADIT_LANES),
                             tally_rows, &tallying, tallies, k * layout->width, error);
}

/* The label that is most frequent, or NAN if a missing value is more so. */
static double known_mode(const double *values, const double *weights, gsize count, guint labels,
                         GError **error)
{
    g_autofree double *totals = adit_new(double, labels + 1, error);
    for (gsize i = 0; totals && i < count; i++)
        totals[isnan(values[i]) ? labels : (guint)values[i]] += weights ? weights[i] : 1;
    const gsize mode = totals ? adit_argmax(totals, labels + 1) : labels;
    return mode < labels ? (double)mode : (double)NAN;
}

static double known_mean(const double *values, const double *weights, gsize count)
{
    double sum = 0;
    double total = 0;
    for (gsize i = 0; i < count; i++) {
        const double weight = weights ? weights[i] : 1;
        sum += isnan(values[i]) ? 0 : weight * values[i];
        total += isnan(values[i]) ? 0 : weight;
    }
    return total > 0 ? sum / total : (double)NAN;
}

static void place_in_dimension(const Grouping *grouping, guint d, double *values,
                               const double *weights, GError **error)
{
    const AditPoints *points = grouping->points;
    const AditDimension *dimension = &points->space->dimension[d];
    const gsize count = grouping->starts[grouping->k];
    for (gsize i = 0; i < count; i++)
        values[i] = adit_table_value(points->table, grouping->members[i], dimension->column);
    adit_space_encode(points->space, d, values, count, values);
    for (gsize c = 0; c < grouping->k; c++) {
        const gsize start = grouping->starts[c];
        const gsize size = grouping->starts[c + 1] - start;
        const double *own_weights = weights ? weights + start : NULL;
        double middle = NAN;
        if (dimension->labels)
            middle = known_mode(values + start, own_weights, size, dimension->labels, error);
        else if (points->space->metric != ADIT_CITY_BLOCK)
            middle = known_mean(values + start, own_weights, size);
        else if (!adit_median(values + start, own_weights, size, &middle, error))
            return;
        if (!isnan(middle) || (points->has_missing && size > 0))
            grouping->centres[c * points->dimensions + d] = middle;
    }
}

static void place_in_chunk(const Grouping *grouping, const AditChunk *chunk)
{
    const AditPoints *points = grouping->points;
    const AditTable *table = points->table;
    const gsize count = grouping->starts[grouping->k];
    g_autofree double *values = adit_new(double, 2 * count, chunk->error);
    if (!values)
        return;
    double *weights = table->weights ? values + count : NULL;
    for (gsize i = 0; weights && i < count; i++)
        weights[i] = table->weights[grouping->members[i]];
    for (gsize d = chunk->begin; d < chunk->end; d++)
        if (points->has_missing || !points->space->dimension[d].labels)
            place_in_dimension(grouping, d, values, weights, chunk->error);
}

/* What tallies cannot give: medians, and any centre of rows with missing coordinates. */
static gboolean place_from_rows(const AditPoints *points, const gint32 *clusters, guint k,
                                double *centres, const AditJob *job, GError **error)
{
    g_autofree guint32 *members = adit_new(guint32, points->count, error);
    g_autofree gsize *starts = adit_new(gsize, k + 2, error);
    if (!members || !starts)
        return FALSE;
    for (gsize row = 0; row < points->count; row++)
        if (clusters[row] >= 0)
            starts[clusters[row] + 2]++;
    for (guint c = 2; c < k + 2; c++)
        starts[c] += starts[c - 1];
    for (gsize row = 0; row < points->count; row++)
        if (clusters[row] >= 0)
            members[starts[clusters[row] + 1]++] = row;
    const Grouping grouping = {points, k, members, starts, centres};
    return adit_parallel_for(job, points->dimensions, adit_chunk_size(50.0 * points->count, 1),
                             place_in_chunk, &grouping, error);
}

gboolean adit_place_centres(const AditTallyLayout *layout, const gint32 *clusters, guint k,
                            const double *tallies, double *centres, const AditJob *job,
                            GError **error)
{
    const AditPoints *points = layout->points;
    if (points->has_missing)
        return place_from_rows(points, clusters, k, centres, job, error);
    for (gsize c = 0; c < k; c++) {
        adit_tally_centre(layout, tallies + c * layout->width, centres + c * points->dimensions);
        adit_space_finish_point(points->space, centres + c * points->dimensions, 1);
    }
    return points->space->metric != ADIT_CITY_BLOCK ||
           place_from_rows(points, clusters, k, centres, job, error);
}

static void cost_rows(const Costing *costing, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        const gint32 cluster = costing->clusters[row];
        costing->costs[row] =
            cluster < 0 ? 0 : adit_points_cost(costing->points, row, &costing->probes[cluster]);
    }
}

gboolean adit_costs_to_centres(const AditPoints *points, const gint32 *clusters, guint k,
                               const double *centres, double *costs, const AditJob *job,
                               GError **error)
{
    g_autofree AditProbe *probes = adit_new(AditProbe, k, error);
    if (!probes)
        return FALSE;
    for (gsize c = 0; c < k; c++)
        probes[c] = adit_probe(points->space, centres + c * points->dimensions);
    const Costing costing = {points, clusters, probes, costs};
    return adit_parallel_for(job, points->count,
                             adit_chunk_size(2 * adit_points_row_work(points), ADIT_LANES),
                             cost_rows, &costing, error);
}
