#include "engine/distance/nearest.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    CENTRES_PER_PASS = 96,
    /* With more close calls than this, redoing the whole block is cheaper. */
    MAX_SINGLE_CONFIRMATIONS = 2,
};

typedef struct {
    const AditScreen *screen;
    const AditCentres *centres;
    gint32 *nearest;
} Search;

ADIT_VECTORISED static void narrow_blocks(const AditScreen *screen, const AditChunk *chunk)
{
    const gsize dimensions = screen->points->dimensions;
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        const double *restrict wide = adit_points_block(screen->points, block);
        float *restrict narrow = screen->values + block * dimensions * ADIT_LANES;
        float norms[ADIT_LANES] = {0};
        for (gsize d = 0; d < dimensions; d++) {
            ADIT_FOR_LANES (lane) {
                const float value = (float)(wide[d * ADIT_LANES + lane] - screen->origin[d]);
                narrow[d * ADIT_LANES + lane] = value;
                norms[lane] += value * value;
            }
        }
        memcpy(screen->norms + block * ADIT_LANES, norms, sizeof norms);
    }
}

ADIT_VECTORISED static void mask_blocks(const AditScreen *screen, const AditChunk *chunk)
{
    const gsize dimensions = screen->points->dimensions;
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        const double *restrict wide = adit_points_block(screen->points, block);
        float *restrict narrow = screen->masked + 2 * block * dimensions * ADIT_LANES;
        float *restrict norms = screen->norms + block * ADIT_LANES;
        for (gsize d = 0; d < dimensions; d++, wide += ADIT_LANES, narrow += ADIT_LANES) {
            ADIT_FOR_LANES (lane) {
                const float value = isnan(wide[lane]) ? 0 : (float)(wide[lane] - screen->origin[d]);
                narrow[lane] = value;
                narrow[dimensions * ADIT_LANES + lane] = isnan(wide[lane]) ? 0 : 1;
                norms[lane] += value * value;
            }
        }
    }
}

/* How many dimensions the screen's blocks have. */
static gsize screen_width(const AditScreen *screen)
{
    return (gsize)screen->points->dimensions * (screen->points->has_missing ? 2 : 1);
}

AditScreen *adit_screen_new(const AditPoints *points, const AditJob *job, GError **error)
{
    const AditSpace *space = points->space;
    g_autoptr(AditScreen) screen = g_new0(AditScreen, 1);
    screen->points = points;
    if (space->sparse || space->has_nominal ||
        (points->has_missing && space->missing != ADIT_MISSING_SKIP) ||
        space->metric == ADIT_CITY_BLOCK)
        return g_steal_pointer(&screen);

    const gsize lanes = points->blocks * ADIT_LANES;
    screen->allocation =
        adit_new(float, (lanes * screen_width(screen)) + ADIT_ALIGNMENT_SLACK, error);
    screen->norms = adit_new(float, lanes, error);
    screen->origin = adit_new(double, points->dimensions, error);
    if (!screen->allocation || !screen->norms || !screen->origin)
        return NULL;
    *(points->has_missing ? &screen->masked : &screen->values) = adit_aligned(screen->allocation);
    for (guint d = 0; d < points->dimensions; d++)
        screen->origin[d] = space->dimension[d].fill;
    adit_space_finish_point(space, screen->origin, 1);
    if (!adit_parallel_for(job, points->blocks, adit_nearest_chunk_size(points, 16),
                           screen->masked ? mask_blocks : narrow_blocks, screen, error))
        return NULL;
    return g_steal_pointer(&screen);
}

void adit_screen_free(AditScreen *screen)
{
    g_free(screen->allocation);
    g_free(screen->norms);
    g_free(screen->origin);
    g_free(screen);
}

static gboolean narrow_centres(const AditScreen *screen, AditCentres *centres, GError **error)
{
    const gsize dimensions = screen->points->dimensions;
    const gsize width = screen_width(screen);
    centres->vectors = adit_new(float, centres->count *width, error);
    centres->norms = adit_new(float, centres->count, error);
    if (!centres->vectors || !centres->norms)
        return FALSE;
    for (gsize c = 0; c < centres->count; c++) {
        double norm = 0;
        for (gsize d = 0; d < dimensions; d++) {
            const double value = centres->probes[c].point[d] - screen->origin[d];
            centres->vectors[c * width + d] = (float)(-2 * value);
            if (screen->masked)
                centres->vectors[c * width + dimensions + d] = (float)(value * value);
            norm += value * value;
        }
        centres->norms[c] = screen->masked ? 0 : (float)norm;
        /* An infinite margin sends every row to the exact search. */
        centres->largest_norm = norm < 1e30 ? fmaxf(centres->largest_norm, (float)norm) : INFINITY;
    }
    return TRUE;
}

AditCentres *adit_centres_new(const AditScreen *screen, const double *coordinates, guint count,
                              GError **error)
{
    const AditSpace *space = screen->points->space;
    g_autoptr(AditCentres) centres = g_new0(AditCentres, 1);
    centres->count = count;
    if (!(centres->probes = adit_new(AditProbe, count, error)))
        return NULL;
    for (gsize c = 0; c < count; c++)
        centres->probes[c] = adit_probe(space, coordinates + c * space->dimensions);
    if (screen->allocation && !narrow_centres(screen, centres, error))
        return NULL;
    return g_steal_pointer(&centres);
}

void adit_centres_free(AditCentres *centres)
{
    g_free(centres->probes);
    g_free(centres->vectors);
    g_free(centres->norms);
    g_free(centres);
}

ADIT_VECTORISED static void search_exactly(const AditPoints *points, const AditCentres *centres,
                                           gsize block, gint32 *restrict nearest,
                                           double *restrict costs)
{
    ADIT_FOR_LANES (lane) {
        nearest[lane] = 0;
        costs[lane] = HUGE_VAL;
    }
    for (gint32 c = 0; c < (gint32)centres->count; c++) {
        double candidate[ADIT_LANES];
        adit_points_costs(points, block, &centres->probes[c], candidate);
        ADIT_FOR_LANES (lane) {
            /* Without the mask this becomes a branch and a masked store. */
            nearest[lane] ^= (nearest[lane] ^ c) & -(gint32)(candidate[lane] < costs[lane]);
            costs[lane] = candidate[lane] < costs[lane] ? candidate[lane] : costs[lane];
        }
    }
}

/* Settles one close call exactly, among the centres whose screened value is within @limit. */
static void confirm(const AditPoints *points, const AditCentres *centres, gsize row,
                    const float *products, float limit, gint32 *nearest, double *cost)
{
    *cost = HUGE_VAL;
    for (gsize c = 0; c < centres->count; c++) {
        if (products[c * ADIT_LANES] > limit)
            continue;
        const double candidate = adit_points_cost(points, row, &centres->probes[c]);
        if (candidate < *cost) {
            *cost = candidate;
            *nearest = c;
        }
    }
}

/* Leaves the last pass's values in @products. */
static void screen_block(const float *block, gsize dimensions, const AditCentres *centres,
                         float *products, AditLaneMinima *minima)
{
    adit_lane_minima_reset(minima);
    for (gsize first = 0; first < centres->count; first += CENTRES_PER_PASS) {
        const gsize count = MIN(CENTRES_PER_PASS, centres->count - first);
        adit_kernel_products_float(block, dimensions, centres->vectors + first * dimensions,
                                   centres->norms + first, count, products);
        adit_lane_minima_update(minima, products, count, first);
    }
}

ADIT_VECTORISED void adit_nearest_in_block(const AditScreen *screen, const AditCentres *centres,
                                           gsize block, gint32 *nearest, double *costs)
{
    const AditPoints *points = screen->points;
    const float *blocks = screen->masked ? screen->masked : screen->values;
    if (!blocks) {
        search_exactly(points, centres, block, nearest, costs);
        return;
    }
    const gsize dimensions = screen_width(screen);
    _Alignas(64) float products[CENTRES_PER_PASS * ADIT_LANES];
    _Alignas(64) AditLaneMinima minima;
    screen_block(blocks + block * dimensions * ADIT_LANES, dimensions, centres, products, &minima);

    const float *norms = screen->norms + block * ADIT_LANES;
    float limits[ADIT_LANES];
    int close_calls = 0;
    ADIT_FOR_LANES (lane) {
        limits[lane] = minima.smallest[lane] +
                       2 * adit_screen_margin(dimensions, norms[lane], centres->largest_norm);
        close_calls += !(minima.second[lane] > limits[lane]);
        nearest[lane] = minima.position[lane];
        costs[lane] = (double)MAX(minima.smallest[lane] + norms[lane], 0);
    }
    if (close_calls == 0)
        return;
    if (close_calls > MAX_SINGLE_CONFIRMATIONS || centres->count > CENTRES_PER_PASS) {
        search_exactly(points, centres, block, nearest, costs);
        return;
    }
    ADIT_FOR_LANES (lane)
        if (!(minima.second[lane] > limits[lane]))
            confirm(points, centres, block * ADIT_LANES + lane, products + lane, limits[lane],
                    &nearest[lane], &costs[lane]);
}

/* The batch's rows as a block of the screen: in place if they are one, else in @scratch. */
ADIT_INLINE const float *gather_batch(const AditScreen *screen, const AditBatch *batch,
                                      float *restrict scratch, float *restrict norms)
{
    const gsize dimensions = screen->points->dimensions;
    const gsize first = batch->rows[0];
    if (batch->count == ADIT_LANES && first % ADIT_LANES == 0 &&
        batch->rows[ADIT_LANES - 1] == first + ADIT_LANES - 1) {
        memcpy(norms, screen->norms + first, ADIT_LANES * sizeof *norms);
        return screen->values + first * dimensions;
    }
    ADIT_FOR_LANES (lane) {
        const gsize row = batch->rows[MIN(lane, batch->count - 1)];
        const float *values =
            screen->values + row / ADIT_LANES * dimensions * ADIT_LANES + row % ADIT_LANES;
        ADIT_UNROLL for (gsize d = 0; d < dimensions; d++) scratch[d * ADIT_LANES + lane] =
            values[d * ADIT_LANES];
        norms[lane] = screen->norms[row];
    }
    return scratch;
}

ADIT_VECTORISED void adit_nearest_in_batch(const AditScreen *screen, const AditCentres *centres,
                                           AditBatch *batch, float *scratch)
{
    const AditPoints *points = screen->points;
    _Alignas(64) float products[CENTRES_PER_PASS * ADIT_LANES];
    _Alignas(64) float norms[ADIT_LANES];
    _Alignas(64) AditLaneMinima minima;
    screen_block(gather_batch(screen, batch, scratch, norms), points->dimensions, centres, products,
                 &minima);
    float limits[ADIT_LANES];
    int close_calls = 0;
    ADIT_FOR_LANES (lane) {
        /* Twice the margin also covers the rounding of the roots. */
        const float margin =
            2 * adit_screen_margin(points->dimensions, norms[lane], centres->largest_norm);
        const float cost = MAX(minima.smallest[lane] + norms[lane], 0);
        const float other = MAX(minima.second[lane] + norms[lane] - margin, 0);
        limits[lane] = minima.smallest[lane] + margin;
        batch->nearest[lane] = minima.position[lane];
        batch->costs[lane] = cost;
        batch->leads[lane] = sqrtf(other) - sqrtf(cost + margin);
        close_calls += !(batch->leads[lane] > 0);
    }
    gint32 nearest[ADIT_LANES];
    double costs[ADIT_LANES];
    gsize searched = G_MAXSIZE;
    for (int lane = 0; close_calls > 0 && lane < batch->count; lane++) {
        const gsize row = batch->rows[lane];
        if (batch->leads[lane] > 0)
            continue;
        if (close_calls <= MAX_SINGLE_CONFIRMATIONS && centres->count <= CENTRES_PER_PASS)
            confirm(points, centres, row, products + lane, limits[lane], &nearest[row % ADIT_LANES],
                    &costs[row % ADIT_LANES]);
        else if (searched != row / ADIT_LANES)
            search_exactly(points, centres, searched = row / ADIT_LANES, nearest, costs);
        batch->nearest[lane] = nearest[row % ADIT_LANES];
        batch->costs[lane] = (float)costs[row % ADIT_LANES];
        batch->leads[lane] = 0;
    }
}

gsize adit_nearest_chunk_size(const AditPoints *points, guint count)
{
    return adit_chunk_size((adit_points_row_work(points) + 4) * count * 4, 1);
}

static void search_chunk(const Search *search, const AditChunk *chunk)
{
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        gint32 nearest[ADIT_LANES];
        double costs[ADIT_LANES];
        adit_nearest_in_block(search->screen, search->centres, block, nearest, costs);
        memcpy(search->nearest + block * ADIT_LANES, nearest,
               adit_points_lanes(search->screen->points, block) * sizeof *nearest);
    }
}

gboolean adit_nearest_all(const AditScreen *screen, const double *coordinates, guint count,
                          gint32 *nearest, const AditJob *job, GError **error)
{
    g_autoptr(AditCentres) centres = adit_centres_new(screen, coordinates, count, error);
    const Search search = {screen, centres, nearest};
    return centres && adit_parallel_for(job, screen->points->blocks,
                                        adit_nearest_chunk_size(screen->points, count),
                                        search_chunk, &search, error);
}

gboolean adit_nearest_in_table(const AditSpace *space, const AditTable *table,
                               const double *coordinates, guint count, gint32 *nearest,
                               const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(space, table, &aside, error);
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    return screen && adit_nearest_all(screen, coordinates, count, nearest, job, error);
}
