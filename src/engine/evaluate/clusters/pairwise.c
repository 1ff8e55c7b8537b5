#include "engine/evaluate/clusters/pairwise.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/distance/distances.h"

#include <math.h>
#include <string.h>

/* The C-index needs the sums of the smallest and of the largest distances. The first pass counts
 * them in bins of their leading bits; the second adds up whole bins and keeps only the distances of
 * the two bins that the cuts fall in. So it is exact without storing every pair. */
enum {
    BIN_SHIFT = 44, /* leaves the exponent and eight bits of the fraction */
    BINS = 8192,
    STRIPES = 8,
};

enum {
    SMALLEST,
    LARGEST,
    TAILS,
};

typedef struct {
    double within_sum; /* to the other rows of its cluster */
    double farthest_within;
    double nearest_outside;
} RowFacts;

typedef struct {
    const AditPoints *points;
    const gsize *starts;
    guint groups;
    double *silhouettes;
    RowFacts *facts;
    const AditDistances *distances;
    double *scratch;        /* for each worker */
    gint64 lowest_key;      /* of bin 0; anything smaller falls in it too */
    double cut_from[TAILS]; /* the bins that the cuts fall in */
    double cut_to[TAILS];
    GArray *in_cut[TAILS];
    GMutex lock;
} Pairs;

typedef struct {
    double sum;
    double minimum;
    double maximum;
} Extent;

static gint64 leading_bits(double distance)
{
    gint64 bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits >> BIN_SHIFT;
}

static double bin_start(const Pairs *pairs, gint64 bin)
{
    if (bin == 0 || bin == BINS)
        return bin == 0 ? 0 : HUGE_VAL;
    const gint64 bits = (pairs->lowest_key + bin) << BIN_SHIFT;
    double start;
    memcpy(&start, &bits, sizeof start);
    return start;
}

/* The row's distances from @first_block on. Rows are asked for in order, and measured in batches.
 */
static double *line_of(const Pairs *pairs, const AditChunk *chunk, gsize row, gsize first_block,
                       double *lines)
{
    const gsize line = (row - chunk->begin) % ADIT_LINES_AT_ONCE;
    if (line == 0)
        adit_distances_measure(pairs->distances, row, MIN(ADIT_LINES_AT_ONCE, chunk->end - row),
                               first_block, lines);
    return lines + line * pairs->distances->line_length;
}

static double *scratch_of(const Pairs *pairs, guint worker)
{
    return pairs->scratch + worker * pairs->distances->scratch_length;
}

ADIT_INLINE Extent find_extent(const double *values, gsize count)
{
    Extent extent = {0, HUGE_VAL, 0};
    gsize i = 0;
    if (count >= STRIPES) {
        double sum[STRIPES] = {0};
        double low[STRIPES];
        double high[STRIPES] = {0};
        memcpy(low, values, sizeof low);
        for (; i + STRIPES <= count; i += STRIPES) {
            ADIT_SIMD for (int s = 0; s < STRIPES; s++)
            {
                sum[s] += values[i + s];
                low[s] = MIN(low[s], values[i + s]);
                high[s] = MAX(high[s], values[i + s]);
            }
        }
        for (int s = 0; s < STRIPES; s++)
            extent = (Extent){extent.sum + sum[s], MIN(extent.minimum, low[s]),
                              MAX(extent.maximum, high[s])};
    }
    for (; i < count; i++)
        extent = (Extent){extent.sum + values[i], MIN(extent.minimum, values[i]),
                          MAX(extent.maximum, values[i])};
    return extent;
}

ADIT_VECTORISED static void judge_row(const Pairs *pairs, gsize row, const double *distances)
{
    RowFacts facts = {.nearest_outside = HUGE_VAL};
    double nearest_mean = HUGE_VAL;
    gsize companions = 0;
    for (guint group = 0; group < pairs->groups; group++) {
        const gsize start = pairs->starts[group];
        const gsize size = pairs->starts[group + 1] - start;
        const Extent extent = find_extent(distances + start, size);
        if (row >= start && row < start + size) {
            facts.within_sum = extent.sum;
            facts.farthest_within = extent.maximum;
            companions = size - 1;
        } else {
            facts.nearest_outside = MIN(facts.nearest_outside, extent.minimum);
            nearest_mean = MIN(nearest_mean, extent.sum / size);
        }
    }
    const double own_mean = companions ? facts.within_sum / companions : 0;
    const double larger = MAX(own_mean, nearest_mean);
    pairs->silhouettes[row] = companions && larger > 0 ? (nearest_mean - own_mean) / larger : 0;
    pairs->facts[row] = facts;
}

static void first_pass(const Pairs *pairs, const AditChunk *chunk)
{
    guint32 counts[BINS] = {0};
    const gsize count = pairs->points->count;
    const gint64 lowest_key = pairs->lowest_key;
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        const double *distances = line_of(pairs, chunk, row, 0, scratch_of(pairs, chunk->worker));
        judge_row(pairs, row, distances);
        ADIT_UNROLL for (gsize other = row + 1; other < count; other++)
            counts[CLAMP(leading_bits(distances[other]) - lowest_key, 0, BINS - 1)]++;
    }
    for (gsize bin = 0; bin < BINS; bin++)
        chunk->sums[bin] += counts[bin];
}

/* Adds up the distances beyond the cuts, and returns which lanes lie in a cut's bin. */
ADIT_INLINE guint32 sum_tails(const Pairs *pairs, const double *distances, double *sums)
{
    double small[ADIT_LANES];
    double large[ADIT_LANES];
    guint64 in_cut = 0;
    ADIT_FOR_LANES (lane) {
        const double distance = distances[lane];
        small[lane] = distance < pairs->cut_from[SMALLEST] ? distance : 0;
        large[lane] = distance >= pairs->cut_to[LARGEST] ? distance : 0;
        const guint64 inside =
            ((distance >= pairs->cut_from[SMALLEST]) & (distance < pairs->cut_to[SMALLEST])) |
            ((distance >= pairs->cut_from[LARGEST]) & (distance < pairs->cut_to[LARGEST]));
        in_cut |= inside << (guint64)lane;
    }
    sums[SMALLEST] += adit_lanes_sum(small);
    sums[LARGEST] += adit_lanes_sum(large);
    return in_cut;
}

static void keep_cut_distances(Pairs *pairs, const double *distances, gsize count)
{
    g_mutex_lock(&pairs->lock);
    for (int tail = 0; tail < TAILS; tail++)
        for (gsize i = 0; i < count; i++)
            if (distances[i] >= pairs->cut_from[tail] && distances[i] < pairs->cut_to[tail])
                g_array_append_val(pairs->in_cut[tail], distances[i]);
    g_mutex_unlock(&pairs->lock);
}

ADIT_VECTORISED static void second_pass(Pairs *pairs, const AditChunk *chunk)
{
    const AditPoints *points = pairs->points;
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        double *distances =
            line_of(pairs, chunk, row, row / ADIT_LANES, scratch_of(pairs, chunk->worker));
        /* NAN fails every comparison, so each pair counts once. */
        for (gsize i = row / ADIT_LANES * ADIT_LANES; i <= row; i++)
            distances[i] = NAN;
        for (gsize i = points->count; i < points->blocks * ADIT_LANES; i++)
            distances[i] = NAN;
        gsize kept = 0;
        for (gsize block = row / ADIT_LANES; block < points->blocks; block++) {
            const double *lanes = distances + block * ADIT_LANES;
            for (guint32 in_cut = sum_tails(pairs, lanes, chunk->sums); in_cut;
                 in_cut &= in_cut - 1)
                distances[kept++] = lanes[__builtin_ctz(in_cut)];
        }
        keep_cut_distances(pairs, distances, kept);
    }
}

/* Finds the bin in which the tail of @wanted pairs ends; returns how many it takes from that bin.
 */
static gsize place_cut(Pairs *pairs, int tail, const double *counts, double wanted)
{
    gint64 bin = tail == SMALLEST ? 0 : BINS - 1;
    for (; wanted > counts[bin]; bin += tail == SMALLEST ? 1 : -1)
        wanted -= counts[bin];
    pairs->cut_from[tail] = bin_start(pairs, bin);
    pairs->cut_to[tail] = bin_start(pairs, bin + 1);
    return (gsize)wanted;
}

static gboolean sum_extremes(Pairs *pairs, const double *counts, double wanted, double *sums,
                             gsize chunk_size, const AditJob *job, GError **error)
{
    g_autoptr(GArray) smallest = pairs->in_cut[SMALLEST] = g_array_new(0, 0, sizeof(double));
    g_autoptr(GArray) largest = pairs->in_cut[LARGEST] = g_array_new(0, 0, sizeof(double));
    const gsize taken[TAILS] = {place_cut(pairs, SMALLEST, counts, wanted),
                                place_cut(pairs, LARGEST, counts, wanted)};
    g_mutex_init(&pairs->lock);
    const gboolean summed = adit_parallel_sum(job, pairs->points->count, chunk_size, second_pass,
                                              pairs, sums, TAILS, error);
    g_mutex_clear(&pairs->lock);
    for (int tail = 0; summed && tail < TAILS; tail++) {
        const GArray *values = tail == SMALLEST ? smallest : largest;
        g_autofree guint32 *order =
            adit_sorted_order((const double *)values->data, values->len, error);
        if (!order)
            return FALSE;
        for (gsize i = 0; i < taken[tail]; i++)
            sums[tail] +=
                g_array_index(values, double, order[tail == SMALLEST ? i : values->len - 1 - i]);
    }
    return summed;
}

/* No distance is more than four times the largest from one row, in any of the metrics. */
static void place_bins(Pairs *pairs)
{
    adit_distances_measure(pairs->distances, 0, 1, 0, pairs->scratch);
    const double bound = 4 * find_extent(pairs->scratch, pairs->points->count).maximum;
    pairs->lowest_key = MAX(leading_bits(bound) - (BINS - 1), 0);
}

gboolean adit_measure_pairwise(const AditPoints *points, const gsize *starts, guint groups,
                               double *silhouettes, AditPairwise *result, const AditJob *job,
                               GError **error)
{
    *result = (AditPairwise){NAN, NAN, NAN};
    for (gsize row = 0; row < points->count; row++)
        silhouettes[row] = NAN;
    if (groups < 2 || groups == points->count)
        return TRUE;
    g_autofree RowFacts *facts = adit_new(RowFacts, points->count, error);
    g_autofree double *counts = adit_new(double, BINS, error);
    g_autoptr(AditDistances) distances = adit_distances_new(points, error);
    g_autofree double *scratch =
        distances ? adit_new(double, (job->threads * distances->scratch_length), error) : NULL;
    if (!facts || !counts || !scratch)
        return FALSE;
    Pairs pairs = {points, starts, groups, silhouettes, facts, distances, scratch};
    const gsize chunk_size =
        adit_chunk_size(adit_points_row_work(points) * points->count / 4, ADIT_LINES_AT_ONCE);
    const AditJob first = adit_job_part(job, 0, 0.7);
    const AditJob second = adit_job_part(job, 0.7, 1);
    place_bins(&pairs);
    if (!adit_parallel_sum(&first, points->count, chunk_size, first_pass, &pairs, counts, BINS,
                           error))
        return FALSE;

    RowFacts all = {.nearest_outside = HUGE_VAL};
    double silhouette_sum = 0;
    for (gsize row = 0; row < points->count; row++) {
        all.within_sum += facts[row].within_sum / 2;
        all.farthest_within = MAX(all.farthest_within, facts[row].farthest_within);
        all.nearest_outside = MIN(all.nearest_outside, facts[row].nearest_outside);
        silhouette_sum += silhouettes[row];
    }
    result->silhouette = silhouette_sum / points->count;
    if (all.farthest_within > 0)
        result->dunn = all.nearest_outside / all.farthest_within;

    double within_pairs = 0;
    for (guint group = 0; group < groups; group++) {
        const double size = starts[group + 1] - starts[group];
        within_pairs += size * (size - 1) / 2;
    }
    double sums[TAILS];
    if (!sum_extremes(&pairs, counts, within_pairs, sums, chunk_size, &second, error))
        return FALSE;
    if (sums[LARGEST] > sums[SMALLEST])
        result->c_index =
            MAX(all.within_sum - sums[SMALLEST], 0) / (sums[LARGEST] - sums[SMALLEST]);
    return TRUE;
}
