#include "engine/cluster/partition/lloyd.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/cluster/partition/centres.h"

#include <math.h>
#include <string.h>

/* What a pass sums, before the change to each cluster's tally. */
enum {
    SUM_MOVED,
    SUM_COST,
    SUM_HEAD,
};

enum {
    /* Below so many rows and values, tallying afresh costs nothing and carries no rounding along.
     */
    FEW_ROWS = 4096,
    FEW_VALUES = 1 << 18,
    /* With this many doubtful rows, searching their whole block is quicker than gathering them. */
    MOST_OF_A_BLOCK = 12,
};

typedef struct {
    const AditScreen *screen;
    const AditPoints *points;
    AditPartition *partition;
    AditTallyLayout *layout;
    const AditCentres *prepared;
    double *sums;
    double *tallies;
    double *snapshot; /* the centres that made the assignment, then the current ones */
    double *costs;
    gsize centre_values;
    /* Many screened Euclidean rows are searched only when their lead may have gone (Hamerly 2010).
     */
    float *leads;      /* a lane each; else NULL */
    float *setbacks;   /* what the last move can have taken from the lead of each cluster's rows */
    double error;      /* after the last move; with leads, a pass sums only the change to it */
    gboolean observed; /* else nobody needs that change */
} Lloyd;

AditPartition *adit_partition_new(const AditPoints *points, guint k, GError **error)
{
    g_autoptr(AditPartition) partition = g_new0(AditPartition, 1);
    partition->k = k;
    partition->centres = adit_new(double, ((gsize)k * points->dimensions), error);
    partition->clusters = adit_new(gint32, points->count, error);
    return partition->centres && partition->clusters ? g_steal_pointer(&partition) : NULL;
}

void adit_partition_free(AditPartition *partition)
{
    g_free(partition->centres);
    g_free(partition->clusters);
    g_free(partition);
}

gboolean adit_measure_partition(const AditPoints *points, AditPartition *partition,
                                const AditJob *job, GError **error)
{
    g_autofree double *costs = adit_new(double, points->count, error);
    if (!costs || !adit_costs_to_centres(points, partition->clusters, partition->k,
                                         partition->centres, costs, job, error))
        return FALSE;
    partition->error = 0;
    for (gsize row = 0; row < points->count; row++)
        partition->error += adit_table_weight(points->table, row) * costs[row];
    return TRUE;
}

static void clear_lloyd(Lloyd *lloyd)
{
    g_clear_pointer(&lloyd->layout, adit_tally_layout_free);
    g_free(lloyd->sums);
    g_free(lloyd->tallies);
    g_free(lloyd->snapshot);
    g_free(lloyd->costs);
    g_free(lloyd->leads);
    g_free(lloyd->setbacks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lloyd, clear_lloyd)

/* Only the rows that move touch the tallies, so late passes read the screen alone. */
static void move_row(const Lloyd *lloyd, gsize row, gint32 cluster, double *sums)
{
    gint32 *own = &lloyd->partition->clusters[row];
    if (*own >= 0)
        adit_tally_add(lloyd->layout, sums + SUM_HEAD + *own * lloyd->layout->width, row, -1);
    adit_tally_add(lloyd->layout, sums + SUM_HEAD + cluster * lloyd->layout->width, row, 1);
    *own = cluster;
    sums[SUM_MOVED]++;
}

ADIT_VECTORISED static void assign_blocks(const Lloyd *lloyd, const AditChunk *chunk)
{
    const AditPoints *points = lloyd->points;
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        const gsize first = block * ADIT_LANES;
        const int lanes = adit_points_lanes(points, block);
        gint32 *clusters = lloyd->partition->clusters + first;
        gint32 nearest[ADIT_LANES];
        double costs[ADIT_LANES];
        adit_nearest_in_block(lloyd->screen, lloyd->prepared, block, nearest, costs);
        if (points->table->weights || lanes < ADIT_LANES)
            ADIT_FOR_LANES (lane)
                costs[lane] *= lane < lanes ? adit_table_weight(points->table, first + lane) : 0;
        chunk->sums[SUM_COST] += adit_lanes_sum(costs);

        guint32 moved = 0;
        for (int lane = 0; lane < lanes; lane++)
            moved |= (guint32)(nearest[lane] != clusters[lane]) << lane;
        for (; moved; moved &= moved - 1) {
            const int lane = __builtin_ctz(moved);
            move_row(lloyd, first + lane, nearest[lane], chunk->sums);
        }
    }
}

static void assign_batch(const Lloyd *lloyd, AditBatch *batch, float *scratch, double *sums)
{
    const AditProbe *probes = lloyd->prepared->probes;
    adit_nearest_in_batch(lloyd->screen, lloyd->prepared, batch, scratch);
    for (int i = 0; i < batch->count; i++) {
        const gsize row = batch->rows[i];
        const gint32 former = lloyd->partition->clusters[row];
        lloyd->leads[row] = batch->leads[i];
        if (former == batch->nearest[i])
            continue;
        if (lloyd->observed)
            sums[SUM_COST] +=
                adit_table_weight(lloyd->points->table, row) *
                (former < 0 ? (double)batch->costs[i]
                            : adit_points_cost(lloyd->points, row, &probes[batch->nearest[i]]) -
                                  adit_points_cost(lloyd->points, row, &probes[former]));
        move_row(lloyd, row, batch->nearest[i], sums);
    }
    batch->count = 0;
}

/* Shortens the block's leads, and returns the lanes whose lead has gone. */
ADIT_INLINE guint32 find_doubtful(const Lloyd *lloyd, gsize block)
{
    const int lanes = adit_points_lanes(lloyd->points, block);
    if (lanes < ADIT_LANES || lloyd->partition->iterations == 0)
        return G_MAXUINT32 >> (ADIT_LANES - lanes);
    const gint32 *restrict clusters = lloyd->partition->clusters + block * ADIT_LANES;
    const float *restrict setbacks = lloyd->setbacks;
    float *restrict leads = lloyd->leads + block * ADIT_LANES;
    guint32 doubtful = 0;
    _Pragma("omp simd reduction(| : doubtful)") ADIT_FOR_LANES (lane)
    {
        leads[lane] = leads[lane] * (1 - 0x1p-22F) - setbacks[clusters[lane]];
        doubtful |= (guint32) !(leads[lane] > 0) << lane;
    }
    return doubtful;
}

ADIT_VECTORISED static void assign_doubtful(const Lloyd *lloyd, const AditChunk *chunk)
{
    g_autofree float *scratch =
        adit_new(float, ((gsize)lloyd->points->dimensions * ADIT_LANES), chunk->error);
    AditBatch gathered = {0};
    AditBatch whole;
    for (gsize block = chunk->begin; scratch && block < chunk->end; block++) {
        guint32 doubtful = find_doubtful(lloyd, block);
        if (__builtin_popcount(doubtful) >= MOST_OF_A_BLOCK) {
            whole.count = adit_points_lanes(lloyd->points, block);
            ADIT_FOR_LANES (lane)
                whole.rows[lane] = block * ADIT_LANES + lane;
            assign_batch(lloyd, &whole, scratch, chunk->sums);
            continue;
        }
        for (; doubtful; doubtful &= doubtful - 1) {
            gathered.rows[gathered.count++] = block * ADIT_LANES + __builtin_ctz(doubtful);
            if (gathered.count == ADIT_LANES)
                assign_batch(lloyd, &gathered, scratch, chunk->sums);
        }
    }
    if (gathered.count > 0)
        assign_batch(lloyd, &gathered, scratch, chunk->sums);
}

/* A row's own centre may have moved away, and another one nearer. */
static void measure_setbacks(const Lloyd *lloyd)
{
    const AditSpace *space = lloyd->points->space;
    float *setbacks = lloyd->setbacks;
    float largest = 0;
    float second = 0;
    for (gsize c = 0; c < lloyd->partition->k; c++) {
        const gsize at = c * space->dimensions;
        setbacks[c] = (float)(sqrt(adit_space_cost(space, lloyd->snapshot + at,
                                                   lloyd->partition->centres + at)) *
                              1.000001);
        second = MAX(second, MIN(largest, setbacks[c]));
        largest = MAX(largest, setbacks[c]);
    }
    for (gsize c = 0; c < lloyd->partition->k; c++)
        setbacks[c] += setbacks[c] == largest ? second : largest;
}

static gboolean assign_rows(Lloyd *lloyd, const AditJob *job, GError **error)
{
    const AditPartition *partition = lloyd->partition;
    const gsize tally_values = partition->k * lloyd->layout->width;
    g_autoptr(AditCentres) prepared =
        adit_centres_new(lloyd->screen, partition->centres, partition->k, error);
    lloyd->prepared = prepared;
    if (lloyd->leads && partition->iterations > 0)
        measure_setbacks(lloyd);
    if (!prepared || !adit_parallel_sum(job, lloyd->points->blocks,
                                        adit_nearest_chunk_size(lloyd->points, partition->k),
                                        lloyd->leads ? assign_doubtful : assign_blocks, lloyd,
                                        lloyd->sums, SUM_HEAD + tally_values, error))
        return FALSE;
    lloyd->sums[SUM_COST] += lloyd->leads ? lloyd->error : 0;
    memcpy(lloyd->snapshot, partition->centres, lloyd->centre_values * sizeof(double));
    if (lloyd->points->count < FEW_ROWS &&
        lloyd->points->count * adit_points_row_work(lloyd->points) < FEW_VALUES)
        return adit_tally_clusters(lloyd->layout, partition->clusters, partition->k, lloyd->tallies,
                                   job, error);
    for (gsize i = 0; i < tally_values; i++)
        lloyd->tallies[i] += lloyd->sums[SUM_HEAD + i];
    return TRUE;
}

static gboolean measure_costs(const Lloyd *lloyd, const AditJob *job, GError **error)
{
    const AditPartition *partition = lloyd->partition;
    return adit_costs_to_centres(lloyd->points, partition->clusters, partition->k,
                                 partition->centres, lloyd->costs, job, error);
}

static gboolean move_centres(const Lloyd *lloyd, const AditJob *job, GError **error)
{
    const AditPartition *partition = lloyd->partition;
    if (!adit_place_centres(lloyd->layout, partition->clusters, partition->k, lloyd->tallies,
                            partition->centres, job, error))
        return FALSE;
    gboolean measured = FALSE;
    for (gsize c = 0; c < partition->k; c++) {
        if (lloyd->tallies[c * lloyd->layout->width + ADIT_TALLY_ROWS] > 0)
            continue;
        if (!measured && !(measured = measure_costs(lloyd, job, error)))
            return FALSE;
        const gsize worst = adit_argmax(lloyd->costs, lloyd->points->count);
        adit_points_get(lloyd->points, worst, partition->centres + c * lloyd->points->dimensions);
        lloyd->costs[worst] = 0;
    }
    return TRUE;
}

static gboolean moved_within(const Lloyd *lloyd, double tolerance)
{
    const AditSpace *space = lloyd->points->space;
    double variance = 0;
    for (guint d = 0; d < space->dimensions; d++)
        variance += space->dimension[d].variance / space->dimensions;
    /* Coordinates on the unit sphere no longer have the attributes' variance. */
    if (adit_space_is_angular(space))
        variance = lloyd->sums[SUM_COST] / lloyd->points->count / space->dimensions;
    double movement = 0;
    for (gsize i = 0; i < lloyd->centre_values; i += space->dimensions) {
        const double cost =
            adit_space_cost(space, lloyd->snapshot + i, lloyd->partition->centres + i);
        movement += space->metric == ADIT_CITY_BLOCK ? cost * cost : cost;
    }
    return movement < tolerance * variance;
}

static void offer_step(const Lloyd *lloyd, const AditJob *job, const char *sentence,
                       double objective)
{
    if (!job->steps)
        return;
    memcpy(lloyd->snapshot + lloyd->centre_values, lloyd->partition->centres,
           lloyd->centre_values * sizeof(double));
    adit_steps_offer(job->steps, sentence, objective, lloyd->snapshot, 2 * lloyd->centre_values);
}

/* Moving a centre to its rows' mean lowers their error by their weight times the squared move. */
static double error_after_move(const Lloyd *lloyd)
{
    const AditSpace *space = lloyd->points->space;
    if (space->metric != ADIT_EUCLIDEAN || space->has_nominal || lloyd->points->has_missing)
        return NAN;
    double error = lloyd->sums[SUM_COST];
    for (gsize c = 0; c < lloyd->partition->k; c++)
        error -= lloyd->tallies[c * lloyd->layout->width + ADIT_TALLY_WEIGHT] *
                 adit_space_cost(space, lloyd->snapshot + c * space->dimensions,
                                 lloyd->partition->centres + c * space->dimensions);
    return MAX(error, 0);
}

static gboolean iterate(Lloyd *lloyd, AditLloydLimits limits, const AditJob *job, GError **error)
{
    AditPartition *partition = lloyd->partition;
    const AditJob aside = adit_job_aside(job);
    for (gsize i = 0; i < lloyd->centre_values; i++)
        lloyd->snapshot[i] = NAN;
    offer_step(lloyd, job, N_("The search starts from these centres."), NAN);
    while (partition->iterations < limits.max_iterations && !partition->converged) {
        if (!assign_rows(lloyd, &aside, error))
            return FALSE;
        partition->iterations++;
        if (lloyd->sums[SUM_MOVED] == 0) {
            partition->converged = TRUE;
            offer_step(lloyd, job, N_("No row changes cluster, so the search ends."),
                       lloyd->sums[SUM_COST]);
            return TRUE;
        }
        offer_step(lloyd, job, N_("Each row joins its nearest centre."), lloyd->sums[SUM_COST]);
        if (!move_centres(lloyd, &aside, error))
            return FALSE;
        lloyd->error = error_after_move(lloyd);
        offer_step(lloyd, job, N_("Each centre moves to the middle of its rows."), lloyd->error);
        partition->converged =
            lloyd->sums[SUM_MOVED] < limits.fewest_moves || moved_within(lloyd, limits.tolerance);
        /* How many passes remain is unknown; most runs end long before the limit. */
        adit_job_set_progress(job, fmax((double)partition->iterations / limits.max_iterations,
                                        partition->iterations / (partition->iterations + 30.0)));
    }
    /* The rows must belong to the centres as they now stand. */
    if (!assign_rows(lloyd, &aside, error))
        return FALSE;
    offer_step(lloyd, job,
               partition->converged ? N_("So little has changed that the search ends.")
                                    : N_("No more iterations are allowed, so the search ends."),
               lloyd->sums[SUM_COST]);
    return TRUE;
}

gboolean adit_lloyd(const AditScreen *screen, AditPartition *partition, AditLloydLimits limits,
                    const AditJob *job, GError **error)
{
    const AditPoints *points = screen->points;
    g_auto(Lloyd) lloyd = {screen, points, partition, adit_tally_layout_new(points, error),
                           .centre_values = (gsize)partition->k * points->dimensions};
    if (!lloyd.layout || !adit_job_afford(job, 32.0 * partition->k * lloyd.layout->width, error))
        return FALSE;
    const gsize tally_values = partition->k * lloyd.layout->width;
    lloyd.sums = adit_new(double, SUM_HEAD + tally_values, error);
    lloyd.tallies = adit_new(double, tally_values, error);
    lloyd.snapshot = adit_new(double, 2 * lloyd.centre_values, error);
    lloyd.costs = adit_new(double, points->count, error);
    if (!lloyd.sums || !lloyd.tallies || !lloyd.snapshot || !lloyd.costs)
        return FALSE;
    lloyd.observed = job->steps != NULL;
    if (screen->values && points->space->metric == ADIT_EUCLIDEAN && points->count >= FEW_ROWS &&
        (!(lloyd.leads = adit_new(float, (points->blocks * ADIT_LANES), error)) ||
         !(lloyd.setbacks = adit_new(float, partition->k, error))))
        return FALSE;
    for (gsize row = 0; row < points->count; row++)
        partition->clusters[row] = -1;
    partition->iterations = 0;
    partition->converged = FALSE;

    const AditJob aside = adit_job_aside(job);
    if (iterate(&lloyd, limits, job, error) &&
        adit_measure_partition(points, partition, &aside, error))
        return TRUE;
    return adit_job_keep_partial(job, error) &&
           adit_nearest_all(screen, partition->centres, partition->k, partition->clusters, &aside,
                            error) &&
           adit_measure_partition(points, partition, &aside, error);
}
