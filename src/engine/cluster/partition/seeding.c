#include "engine/cluster/partition/seeding.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"

#include <math.h>
#include <string.h>

enum {
    MAX_TRIALS = 24,
};

const AditChoice adit_seeding_choices[] = {
    {"kmeans++", N_("k-means++")},      {"random", N_("Random rows")},
    {"farthest", N_("Farthest-first")}, {"first", N_("The first rows")},
    {"placed", N_("Your own centres")}, {0},
};

typedef struct {
    const AditPoints *points;
    double *costs;        /* each row's weighted cost to its nearest centre so far */
    double *block_totals; /* their sum in each block, to draw a row quickly */
    gboolean weighted;
    AditProbe probes[MAX_TRIALS];
    guint probe_count;
} Spread;

/* Writes each row's cost as it would be with the probe as one more centre; returns their sum. */
ADIT_VECTORISED static double lowered_costs(const Spread *spread, gsize block,
                                            const AditProbe *probe, double *restrict lowered)
{
    const double *restrict costs = spread->costs + block * ADIT_LANES;
    const double *weights = spread->weighted ? spread->points->table->weights : NULL;
    adit_points_costs(spread->points, block, probe, lowered);
    for (int lane = 0; weights && lane < adit_points_lanes(spread->points, block); lane++)
        lowered[lane] *= weights[block * ADIT_LANES + lane];
    ADIT_FOR_LANES (lane)
        lowered[lane] = lowered[lane] < costs[lane] ? lowered[lane] : costs[lane];
    return adit_lanes_sum(lowered);
}

static void admit_centre(const Spread *spread, const AditChunk *chunk)
{
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        double lowered[ADIT_LANES];
        spread->block_totals[block] = lowered_costs(spread, block, &spread->probes[0], lowered);
        memcpy(spread->costs + block * ADIT_LANES, lowered, sizeof lowered);
    }
}

static void score_trials(const Spread *spread, const AditChunk *chunk)
{
    double lowered[ADIT_LANES];
    for (gsize block = chunk->begin; block < chunk->end; block++)
        for (guint trial = 0; trial < spread->probe_count; trial++)
            chunk->sums[trial] -= lowered_costs(spread, block, &spread->probes[trial], lowered);
}

/* The item at which the running sum passes @target, which is lowered by the items before it. */
static gsize pass_target(const double *values, gsize count, double *target)
{
    gsize last_positive = 0;
    for (gsize i = 0; i < count; i++) {
        if (values[i] > *target)
            return i;
        *target -= values[i];
        last_positive = values[i] > 0 ? i : last_positive;
    }
    *target = HUGE_VAL;
    return last_positive;
}

static gsize draw_row(const Spread *spread, double total, AditRandom *random)
{
    double target = total * adit_random_uniform(random);
    const gsize first =
        pass_target(spread->block_totals, spread->points->blocks, &target) * ADIT_LANES;
    return first + pass_target(spread->costs + first, ADIT_LANES, &target);
}

/* Draws a few rows by their cost, and writes the one that lowers the total most. */
static gboolean choose_greedily(Spread *spread, double total, guint k, AditRandom *random,
                                double *centre, const AditJob *job, GError **error)
{
    const AditPoints *points = spread->points;
    const gsize dimensions = points->dimensions;
    spread->probe_count = MIN(2 + (guint)log(k), MAX_TRIALS);
    g_autofree double *trials = adit_new(double, dimensions * spread->probe_count, error);
    if (!trials)
        return FALSE;
    for (guint trial = 0; trial < spread->probe_count; trial++) {
        adit_points_get(points, draw_row(spread, total, random), trials + trial * dimensions);
        spread->probes[trial] = adit_probe(points->space, trials + trial * dimensions);
    }
    double scores[MAX_TRIALS];
    const gsize chunk = adit_chunk_size(adit_points_row_work(points) * ADIT_LANES * 2, 1);
    if (!adit_parallel_sum(job, points->blocks, chunk, score_trials, spread, scores,
                           spread->probe_count, error))
        return FALSE;
    memcpy(centre, trials + adit_argmax(scores, spread->probe_count) * dimensions,
           dimensions * sizeof *centre);
    return TRUE;
}

static gsize first_row(const AditPoints *points, gboolean weighted, AditRandom *random)
{
    if (!weighted)
        return adit_random_below(random, points->count);
    const double *weights = points->table->weights;
    double target = adit_table_total_weight(points->table) * adit_random_uniform(random);
    return weights ? pass_target(weights, points->count, &target) : (gsize)target;
}

static guint seed_spread_out(const AditPoints *points, AditSeeding seeding, guint placed, guint k,
                             AditRandom *random, double *centres, const AditJob *job,
                             GError **error)
{
    g_autofree double *costs = adit_new(double, points->blocks *ADIT_LANES, error);
    g_autofree double *block_totals = adit_new(double, points->blocks, error);
    if (!costs || !block_totals)
        return 0;
    for (gsize row = 0; row < points->count; row++)
        costs[row] = HUGE_VAL;
    Spread spread = {points, costs, block_totals, seeding == ADIT_SEED_PLUS_PLUS};
    const AditJob aside = adit_job_aside(job);
    const gsize chunk = adit_chunk_size(adit_points_row_work(points) * ADIT_LANES, 1);

    for (guint chosen = 1; chosen < k; chosen++) {
        double *centre = centres + (gsize)chosen * points->dimensions;
        spread.probes[0] = adit_probe(points->space, centre - points->dimensions);
        if (!adit_parallel_for(&aside, points->blocks, chunk, admit_centre, &spread, error))
            return 0;
        if (chosen < placed)
            continue;
        double total = 0;
        for (gsize block = 0; block < points->blocks; block++)
            total += block_totals[block];
        if (total == 0)
            return chosen;
        if (seeding != ADIT_SEED_PLUS_PLUS)
            adit_points_get(points, adit_argmax(costs, points->count), centre);
        else if (!choose_greedily(&spread, total, k, random, centre, &aside, error))
            return 0;
        adit_job_set_progress(job, (double)chosen / k);
    }
    return k;
}

static guint seed_distinct_rows(const AditPoints *points, guint k, AditRandom *random,
                                double *centres, const AditJob *job, GError **error)
{
    g_autofree guint32 *rows = adit_permutation(points->count, NULL, error);
    g_autofree AditProbe *probes = adit_new(AditProbe, k, error);
    if (!rows || !probes)
        return 0;
    guint chosen = 0;
    for (gsize remaining = points->count; remaining > 0 && chosen < k; remaining--) {
        if (!adit_job_check(job, error))
            return 0;
        const gsize place = random ? adit_random_below(random, remaining) : 0;
        const gsize row = random ? rows[place] : points->count - remaining;
        rows[place] = rows[remaining - 1];
        guint other = 0;
        while (other < chosen && adit_points_cost(points, row, &probes[other]) > 0)
            other++;
        if (other < chosen)
            continue;
        double *centre = centres + (gsize)chosen * points->dimensions;
        adit_points_get(points, row, centre);
        probes[chosen++] = adit_probe(points->space, centre);
    }
    return chosen;
}

guint adit_seed_centres(const AditPoints *points, AditSeeding seeding, guint k, AditRandom *random,
                        double *centres, const AditJob *job, GError **error)
{
    if (seeding == ADIT_SEED_RANDOM || seeding == ADIT_SEED_FIRST)
        return seed_distinct_rows(points, k, seeding == ADIT_SEED_RANDOM ? random : NULL, centres,
                                  job, error);
    adit_points_get(points, first_row(points, seeding == ADIT_SEED_PLUS_PLUS, random), centres);
    return seed_spread_out(points, seeding, 1, k, random, centres, job, error);
}

guint adit_complete_centres(const AditPoints *points, guint placed, guint k, double *centres,
                            const AditJob *job, GError **error)
{
    return placed >= k
               ? k
               : seed_spread_out(points, ADIT_SEED_FARTHEST, placed, k, NULL, centres, job, error);
}
