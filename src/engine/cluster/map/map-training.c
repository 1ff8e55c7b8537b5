#include "engine/cluster/map/map-training.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"

#include <string.h>

enum {
    /* Online, the radius and the rate change this often in an epoch. */
    STAGES = 16,
};

/* A smaller pull than this is not worth its time. */
static const double least_pull = 1e-3;

typedef struct {
    const AditScreen *screen;
    const AditPoints *points;
    const AditMapPlan *plan;
    gsize count;
    gsize dimensions;
    double *units;
    gint32 *row_units;
    /* The neighbourhood of a unit in an even row, then of one in an odd row: each has a value for
     * every step from -(width - 1) to width - 1 across, in every row at a distance. */
    double *pulls;
    guint reach; /* in rows */

    /* Batch. A unit's tally is its rows' sums, then their weight: one for each dimension if values
     * are missing. The total distance follows the last tally. */
    const AditCentres *centres;
    gsize weights;
    double *tallies;
} Training;

static void clear_training(Training *training)
{
    g_free(training->units);
    g_free(training->row_units);
    g_free(training->pulls);
    g_free(training->tallies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Training, clear_training)

/* The pulls of @winner on the units of one row of the grid. */
static double *pulls_on_row(const Training *training, guint winner, guint row)
{
    const AditGrid grid = training->plan->grid;
    const guint own = winner / grid.width;
    const gsize line = (gsize)(own % 2) * grid.height + (MAX(own, row) - MIN(own, row));
    return training->pulls + line * 2 * grid.width + (grid.width - 1 - winner % grid.width);
}

/* @time runs from 0 to 1. */
static void set_neighbourhood(Training *training, double time, double strength)
{
    const AditMapPlan *plan = training->plan;
    const AditGrid grid = plan->grid;
    const double radius = plan->first_radius * pow(plan->last_radius / plan->first_radius, time);
    training->reach = 0;
    for (guint line = 0; line < 2 * grid.height; line++) {
        const guint rows = line < grid.height ? line : line - grid.height;
        const double shift = grid.hexagonal && rows % 2 ? (line < grid.height ? 0.5 : -0.5) : 0;
        const double dy = adit_grid_y(grid, rows * grid.width);
        for (guint i = 0; i < 2 * grid.width; i++) {
            const double dx = i + shift - (grid.width - 1);
            const double squared = (dx * dx + dy * dy) / (radius * radius);
            double pull = plan->bubble ? squared <= 1.0001 : adit_exp(-squared / 2);
            /* In a batch even a faint pull places a unit that has no rows near it. */
            pull = pull < (plan->online ? least_pull : 1e-12) ? 0 : pull;
            training->pulls[(gsize)line * 2 * grid.width + i] = strength * pull;
            training->reach = pull > 0 ? MAX(training->reach, rows) : training->reach;
        }
    }
}

static void rows_in_reach(const Training *training, guint unit, guint *first, guint *end)
{
    const guint own = unit / training->plan->grid.width;
    *first = own - MIN(own, training->reach);
    *end = MIN(own + training->reach + 1, training->plan->grid.height);
}

ADIT_VECTORISED static void tally_chunk(const Training *training, const AditChunk *chunk)
{
    const AditPoints *points = training->points;
    const gsize dimensions = training->dimensions;
    const gsize width = dimensions + training->weights;
    g_autofree double *point = adit_new(double, dimensions, chunk->error);
    for (gsize block = chunk->begin; point && block < chunk->end; block++) {
        gint32 nearest[ADIT_LANES];
        double costs[ADIT_LANES];
        adit_nearest_in_block(training->screen, training->centres, block, nearest, costs);
        for (int lane = 0; lane < adit_points_lanes(points, block); lane++) {
            const double weight = adit_table_weight(points->table, block * ADIT_LANES + lane);
            double *restrict tally = chunk->sums + nearest[lane] * width;
            training->row_units[block * ADIT_LANES + lane] = nearest[lane];
            adit_points_get(points, block * ADIT_LANES + lane, point);
            for (gsize d = 0; d < dimensions; d++)
                tally[d] += isnan(point[d]) ? 0 : weight * point[d];
            for (gsize d = 0; d < training->weights; d++)
                tally[dimensions + d] += isnan(point[d]) ? 0 : weight;
            chunk->sums[training->count * width] += weight * sqrt(costs[lane]);
        }
    }
}

/* Returns the quantisation error of the units, or NAN on failure. */
static double tally_rows(Training *training, const AditJob *job, GError **error)
{
    const gsize length = training->count * (training->dimensions + training->weights);
    g_autoptr(AditCentres) centres =
        adit_centres_new(training->screen, training->units, training->count, error);
    training->centres = centres;
    if (!centres ||
        !adit_parallel_sum(job, training->points->blocks,
                           8 * adit_nearest_chunk_size(training->points, training->count),
                           tally_chunk, training, training->tallies, length + 1, error))
        return NAN;
    return training->tallies[length] / adit_table_total_weight(training->points->table);
}

ADIT_VECTORISED static void average_chunk(const Training *training, const AditChunk *chunk)
{
    const gsize dimensions = training->dimensions;
    const gsize width = dimensions + training->weights;
    const gsize across = training->plan->grid.width;
    g_autofree double *sums = adit_new(double, width, chunk->error);
    for (gsize unit = chunk->begin; sums && unit < chunk->end; unit++) {
        guint row;
        guint end;
        memset(sums, 0, width * sizeof *sums);
        for (rows_in_reach(training, unit, &row, &end); row < end; row++) {
            const double *pulls = pulls_on_row(training, unit, row);
            for (gsize x = 0; x < across; x++) {
                const double *tally = training->tallies + (row * across + x) * width;
                const double pull = pulls[x];
                if (pull > 0)
                    ADIT_SIMD for (gsize i = 0; i < width; i++) sums[i] += pull * tally[i];
            }
        }
        for (gsize d = 0; d < dimensions; d++) {
            const double weight = sums[dimensions + MIN(d, training->weights - 1)];
            if (weight > 0)
                training->units[unit * dimensions + d] = sums[d] / weight;
        }
    }
}

static gboolean move_in_batch(Training *training, guint epoch, const AditJob *job, GError **error)
{
    const guint epochs = training->plan->epochs;
    set_neighbourhood(training, (epoch + 1.0) / epochs, 1);
    return adit_parallel_for(job, training->count,
                             adit_chunk_size((double)training->count * training->dimensions, 1),
                             average_chunk, training, error);
}

/* Online, the units are the lanes: a row of `stride` single-precision values for each dimension,
 * measured from the data's mean. */
typedef struct {
    float *values;
    float *costs;
    float *pulls;
    float *point;
    gsize stride;
} Lanes;

ADIT_INLINE guint find_winner(const Training *training, const Lanes *lanes)
{
    for (gsize first = 0; first < lanes->stride; first += ADIT_LANES) {
        float costs[ADIT_LANES];
        ADIT_CLEAR_SUMS(costs);
        for (gsize d = 0; d < training->dimensions; d++) {
            const float value = lanes->point[d];
            const float *units = lanes->values + d * lanes->stride + first;
            if (!isnan(value))
                ADIT_SIMD ADIT_FOR_LANES (lane) costs[lane] +=
                    (units[lane] - value) * (units[lane] - value);
        }
        ADIT_SIMD ADIT_FOR_LANES (lane) lanes->costs[first + lane] = costs[lane];
    }
    for (gsize unit = training->count; unit < lanes->stride; unit++)
        lanes->costs[unit] = INFINITY;
    AditLaneMinima minima;
    adit_lane_minima_reset(&minima);
    adit_lane_minima_update(&minima, lanes->costs, lanes->stride / ADIT_LANES, 0);
    int best = 0;
    for (int lane = 1; lane < ADIT_LANES; lane++)
        best = minima.smallest[lane] < minima.smallest[best] ? lane : best;
    return minima.position[best] * ADIT_LANES + best;
}

ADIT_VECTORISED_FUSED static void present_row(const Training *training, const Lanes *lanes,
                                              double weight)
{
    const gsize across = training->plan->grid.width;
    const guint winner = find_winner(training, lanes);
    guint row;
    guint end_row;
    rows_in_reach(training, winner, &row, &end_row);
    const gsize begin = row * across / ADIT_LANES * ADIT_LANES;
    const gsize end = (end_row * across + ADIT_LANES - 1) / ADIT_LANES * ADIT_LANES;
    memset(lanes->pulls + begin, 0, (end - begin) * sizeof *lanes->pulls);
    for (; row < end_row; row++) {
        const double *pulls = pulls_on_row(training, winner, row);
        for (gsize x = 0; x < across; x++)
            lanes->pulls[row * across + x] = (float)MIN(weight * pulls[x], 1);
    }
    for (gsize first = begin; first < end; first += ADIT_LANES) {
        const float *restrict pulls = lanes->pulls + first;
        for (gsize d = 0; d < training->dimensions; d++) {
            const float value = lanes->point[d];
            float *restrict units = lanes->values + d * lanes->stride + first;
            if (!isnan(value))
                ADIT_SIMD ADIT_FOR_LANES (lane) units[lane] += pulls[lane] * (value - units[lane]);
        }
    }
}

static gboolean move_online(Training *training, guint epoch, AditRandom *random, const AditJob *job,
                            GError **error)
{
    const AditPoints *points = training->points;
    const AditDimension *scales = points->space->dimension;
    const gsize dimensions = training->dimensions;
    const gsize stride = (training->count + ADIT_LANES - 1) / ADIT_LANES * ADIT_LANES;
    g_autofree guint32 *order = adit_permutation(points->count, random, error);
    g_autofree double *point = adit_new(double, dimensions, error);
    g_autofree float *memory =
        adit_new(float, ((dimensions + 2) * stride) + dimensions + ADIT_ALIGNMENT_SLACK, error);
    if (!order || !point || !memory)
        return FALSE;
    float *first = adit_aligned(memory);
    const Lanes lanes = {first + 2 * stride, first, first + stride,
                         first + (dimensions + 2) * stride, stride};
    /* The widest coordinate becomes 1, so that squares stay within single precision. */
    double unit = 1e-300;
    for (gsize d = 0; d < dimensions; d++)
        unit = fmax(unit, scales[d].high - scales[d].low);
    for (gsize u = 0; u < training->count; u++)
        for (gsize d = 0; d < dimensions; d++)
            lanes.values[d * stride + u] =
                (float)((training->units[u * dimensions + d] - scales[d].fill) / unit);

    const double mean_weight = adit_table_total_weight(points->table) / points->count;
    for (gsize stage = 0; stage < STAGES; stage++) {
        const double time = (epoch + (stage + 1.0) / STAGES) / training->plan->epochs;
        set_neighbourhood(training, time, training->plan->rate * (1 - 0.98 * time));
        for (gsize i = stage * points->count / STAGES; i < (stage + 1) * points->count / STAGES;
             i++) {
            if (!adit_job_check(job, error))
                return FALSE;
            adit_points_get(points, order[i], point);
            for (gsize d = 0; d < dimensions; d++)
                lanes.point[d] = (float)((point[d] - scales[d].fill) * (1 / unit));
            present_row(training, &lanes, adit_table_weight(points->table, order[i]) / mean_weight);
        }
    }
    for (gsize u = 0; u < training->count; u++)
        for (gsize d = 0; d < dimensions; d++)
            training->units[u * dimensions + d] =
                (double)lanes.values[d * stride + u] * unit + scales[d].fill;
    return TRUE;
}

static const char *sentence_for(const AditMapPlan *plan, guint epochs)
{
    if (epochs == 0)
        return plan->random_start ? N_("The units start at random rows, so the net is tangled.")
                                  : N_("The units start as an even net on the principal plane.");
    if (2 * epochs <= plan->epochs)
        return plan->online ? N_("Each row in turn pulls its nearest unit and a wide ring of its "
                                 "neighbours, which orders the net.")
                            : N_("Each unit moves to the mean of the rows of a wide ring of units, "
                                 "which orders the net.");
    return plan->online ? N_("Each row in turn pulls its nearest unit and few others, which fits "
                             "the net to the rows.")
                        : N_("Each unit moves to the mean of its own rows and its closest "
                             "neighbours’, which fits the net to them.");
}

/* Sets @matched once @state is whole. */
static gboolean run_epochs(Training *training, AditRandom *random, AditMapState *state,
                           gboolean *matched, const AditJob *job, GError **error)
{
    const AditMapPlan *plan = training->plan;
    const AditJob aside = adit_job_aside(job);
    const gsize length = training->count * training->dimensions;
    memcpy(training->units, state->units, length * sizeof *state->units);
    for (guint epoch = 0;; epoch++) {
        const double quantisation = tally_rows(training, &aside, error);
        if (isnan(quantisation))
            return FALSE;
        memcpy(state->units, training->units, length * sizeof *state->units);
        memcpy(state->row_units, training->row_units,
               training->points->count * sizeof *state->row_units);
        state->epochs = epoch;
        *matched = TRUE;
        adit_steps_offer(job->steps, sentence_for(plan, epoch), quantisation, training->units,
                         length);
        adit_job_set_progress(job, (epoch + 1.0) / (plan->epochs + 1));
        if (epoch == plan->epochs)
            return TRUE;
        if (!(plan->online ? move_online(training, epoch, random, job, error)
                           : move_in_batch(training, epoch, &aside, error)))
            return FALSE;
    }
}

gboolean adit_map_train(const AditScreen *screen, const AditMapPlan *plan, AditRandom *random,
                        AditMapState *state, const AditJob *job, GError **error)
{
    const AditPoints *points = screen->points;
    g_auto(Training) training = {screen,
                                 points,
                                 plan,
                                 adit_grid_units(plan->grid),
                                 points->dimensions,
                                 .weights = points->has_missing ? points->dimensions : 1};
    training.units = adit_new(double, (training.count * training.dimensions), error);
    training.row_units = adit_new(gint32, points->count, error);
    training.pulls = adit_new(double, 4 * training.count, error);
    training.tallies =
        adit_new(double, (training.count * (training.dimensions + training.weights)) + 1, error);
    gboolean matched = FALSE;
    return training.units && training.row_units && training.pulls && training.tallies &&
           (run_epochs(&training, random, state, &matched, job, error) ||
            (matched && adit_job_keep_partial(job, error)));
}
