#include "engine/cluster/fuzzy/fuzzy-pass.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/distance/nearest.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"

#include <string.h>

enum {
    BLOCKS_PER_BATCH = 4,
};

typedef struct {
    const AditPoints *points;
    const AditProbe *probes;
    guint k;
    double fuzziness;
    const AditTallyLayout *layout; /* when fitting */
    double *memberships;           /* when predicting */
} Pass;

/* Writes the block's memberships u, k rows of lanes, and its pulls u^m. Returns each lane's share
 * of the objective in @objectives. */
ADIT_VECTORISED static void weigh_block(const Pass *pass, gsize block, double *restrict memberships,
                                        double *restrict pulls, double *restrict objectives)
{
    /* A row on a centre belongs to it wholly. */
    const double least_cost = 1e-290;
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    const double m = pass->fuzziness;
    double totals[ADIT_LANES] = {0};
    for (gsize c = 0; c < pass->k; c++)
        adit_points_costs(pass->points, block, &pass->probes[c], memberships + c * ADIT_LANES);
    if (m != 2) {
        for (gsize i = 0; i < cells; i++)
            memberships[i] = pulls[i] =
                adit_log(CLAMP(memberships[i], least_cost, 1e300)) / (1 - m);
        adit_kernel_softmax(memberships, pass->k, totals);
        for (gsize i = 0; i < cells; i += ADIT_LANES)
            ADIT_FOR_LANES (lane)
                pulls[i + lane] = adit_exp(m * (pulls[i + lane] - totals[lane]));
        ADIT_FOR_LANES (lane)
            objectives[lane] = adit_exp((1 - m) * totals[lane]);
        return;
    }
    for (gsize i = 0; i < cells; i += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            memberships[i + lane] = 1 / CLAMP(memberships[i + lane], least_cost, 1e300);
            totals[lane] += memberships[i + lane];
        }
    }
    ADIT_FOR_LANES (lane)
        objectives[lane] = 1 / totals[lane];
    for (gsize i = 0; i < cells; i += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            memberships[i + lane] *= objectives[lane];
            pulls[i + lane] = memberships[i + lane] * memberships[i + lane];
        }
    }
}

static void tally_row_by_row(const Pass *pass, gsize block, const double *pulls, double *tallies)
{
    for (gsize c = 0; c < pass->k; c++)
        for (int lane = 0; lane < adit_points_lanes(pass->points, block); lane++)
            adit_tally_add(pass->layout, tallies + c * pass->layout->width,
                           block * ADIT_LANES + lane, pulls[c * ADIT_LANES + lane]);
}

static void tally_labels(const Pass *pass, gsize block, const double *pulls, double *tallies)
{
    const AditPoints *points = pass->points;
    const gsize width = pass->layout->width;
    for (gsize d = 0; d < points->dimensions; d++) {
        const double *labels = adit_points_block(points, block) + d * ADIT_LANES;
        for (int lane = 0; points->space->dimension[d].labels && lane < ADIT_LANES; lane++) {
            double *weights = tallies + pass->layout->places[d] + (gint32)labels[lane];
            for (gsize c = 0; c < pass->k; c++)
                weights[c * width] += pulls[c * ADIT_LANES + lane];
        }
    }
}

/* Adds the block to all but the coordinates' sums; for those, @pulls take on the rows' weights. */
ADIT_VECTORISED static void sum_block(const Pass *pass, gsize block, double *restrict memberships,
                                      double *restrict pulls, gboolean row_by_row, double *sums)
{
    const AditPoints *points = pass->points;
    const int lanes = adit_points_lanes(points, block);
    double weights[ADIT_LANES];
    double objectives[ADIT_LANES];
    double squares[ADIT_LANES] = {0};
    weigh_block(pass, block, memberships, pulls, objectives);
    if (row_by_row)
        tally_row_by_row(pass, block, pulls, sums + ADIT_FUZZY_HEAD);
    ADIT_FOR_LANES (lane)
        weights[lane] = lane < lanes;
    if (points->table->weights)
        memcpy(weights, points->table->weights + block * ADIT_LANES, lanes * sizeof *weights);
    for (gsize c = 0; c < pass->k; c++, pulls += ADIT_LANES, memberships += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            squares[lane] += weights[lane] * memberships[lane] * memberships[lane];
            pulls[lane] *= weights[lane];
        }
        double *tally = sums + ADIT_FUZZY_HEAD + c * pass->layout->width;
        if (!row_by_row)
            tally[ADIT_TALLY_ROWS] = tally[ADIT_TALLY_WEIGHT] += adit_lanes_sum(pulls);
    }
    ADIT_FOR_LANES (lane)
        objectives[lane] *= weights[lane];
    sums[ADIT_FUZZY_OBJECTIVE] += adit_lanes_sum(objectives);
    sums[ADIT_FUZZY_SQUARED_MEMBERSHIPS] += adit_lanes_sum(squares);
}

static void tally_chunk(const Pass *pass, const AditChunk *chunk)
{
    const AditPoints *points = pass->points;
    const gboolean row_by_row = points->sparse != NULL;
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    const gsize dimensions = row_by_row ? 0 : points->dimensions;
    g_autofree double *scratch = adit_new(
        double, (BLOCKS_PER_BATCH + 1) * cells + pass->k * dimensions + ADIT_ALIGNMENT_SLACK,
        chunk->error);
    if (!scratch)
        return;
    double *memberships = adit_aligned(scratch);
    double *pulls = memberships + cells;
    double *products = pulls + BLOCKS_PER_BATCH * cells;
    for (gsize first = chunk->begin; first < chunk->end; first += BLOCKS_PER_BATCH) {
        const gsize blocks = MIN(BLOCKS_PER_BATCH, chunk->end - first);
        for (gsize i = 0; i < blocks; i++)
            sum_block(pass, first + i, memberships, pulls + i * cells, row_by_row, chunk->sums);
        for (gsize i = 0; !row_by_row && points->space->has_nominal && i < blocks; i++)
            tally_labels(pass, first + i, pulls + i * cells, chunk->sums + ADIT_FUZZY_HEAD);
        if (!row_by_row)
            adit_kernel_cross(pulls, pass->k, adit_points_block(points, first), dimensions, blocks,
                              FALSE, products);
    }
    for (gsize c = 0; c < pass->k; c++)
        for (gsize d = 0; d < dimensions; d++)
            if (!points->space->dimension[d].labels)
                chunk->sums[ADIT_FUZZY_HEAD + c * pass->layout->width + pass->layout->places[d]] +=
                    products[c * dimensions + d];
}

static void predict_chunk(const Pass *pass, const AditChunk *chunk)
{
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    g_autofree double *scratch = adit_new(double, 2 * cells, chunk->error);
    for (gsize block = chunk->begin; scratch && block < chunk->end; block++) {
        double objectives[ADIT_LANES];
        weigh_block(pass, block, scratch, scratch + cells, objectives);
        for (int lane = 0; lane < adit_points_lanes(pass->points, block); lane++)
            for (gsize c = 0; c < pass->k; c++)
                pass->memberships[(block * ADIT_LANES + lane) * pass->k + c] =
                    scratch[c * ADIT_LANES + lane];
    }
}

/* Writes the memberships if @pass has room for them, and otherwise its @sums. */
static gboolean run_pass(AditFuzzyCentres centres, Pass pass, double *sums, const AditJob *job,
                         GError **error)
{
    const AditSpace *space = pass.points->space;
    pass.k = centres.k;
    pass.fuzziness = centres.fuzziness;
    g_autofree AditProbe *probes = adit_new(AditProbe, pass.k, error);
    if (!probes)
        return FALSE;
    for (gsize c = 0; c < pass.k; c++)
        probes[c] = adit_probe(space, centres.centres + c * space->dimensions);
    pass.probes = probes;
    const gsize chunk_size = adit_nearest_chunk_size(pass.points, 2 * pass.k);
    if (!pass.layout)
        return adit_parallel_for(job, pass.points->blocks, chunk_size, predict_chunk, &pass, error);
    return adit_parallel_sum(job, pass.points->blocks, chunk_size, tally_chunk, &pass, sums,
                             ADIT_FUZZY_HEAD + pass.k * pass.layout->width, error);
}

gboolean adit_fuzzy_sum(AditFuzzyCentres centres, const AditTallyLayout *layout, double *sums,
                        const AditJob *job, GError **error)
{
    return run_pass(centres, (Pass){layout->points, .layout = layout}, sums, job, error);
}

gboolean adit_fuzzy_share(AditFuzzyCentres centres, const AditPoints *points, double *memberships,
                          const AditJob *job, GError **error)
{
    return run_pass(centres, (Pass){points, .memberships = memberships}, NULL, job, error);
}
