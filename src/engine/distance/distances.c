#include "engine/distance/distances.h"

#include "engine/base/memory.h"
#include "engine/math/kernels.h"

#include <math.h>

enum {
    PRODUCTS_FROM_DIMENSIONS = 5,
};

/* A cost below this share of the two squared norms has lost too many digits. */
static const double CANCELLED = 1e-5;

static void centre_points(const AditDistances *distances, double *origin)
{
    const AditPoints *points = distances->points;
    for (guint d = 0; d < points->dimensions; d++)
        origin[d] = points->space->dimension[d].fill;
    adit_space_finish_point(points->space, origin, 1);
    for (gsize block = 0, at = 0; block < points->blocks; block++) {
        for (guint d = 0; d < points->dimensions; d++, at += ADIT_LANES) {
            ADIT_FOR_LANES (lane) {
                const double value = points->values[at + lane] - origin[d];
                distances->centred[at + lane] = value;
                distances->norms[block * ADIT_LANES + lane] += value * value;
            }
        }
    }
}

AditDistances *adit_distances_new(const AditPoints *points, GError **error)
{
    const AditSpace *space = points->space;
    g_autoptr(AditDistances) distances = g_new0(AditDistances, 1);
    distances->points = points;
    distances->line_length = points->blocks * ADIT_LANES;
    distances->scratch_length =
        ADIT_LINES_AT_ONCE * (distances->line_length + 2 * (gsize)points->dimensions);
    if (space->sparse || space->has_nominal || points->has_missing ||
        space->metric == ADIT_CITY_BLOCK || points->dimensions < PRODUCTS_FROM_DIMENSIONS)
        return g_steal_pointer(&distances);
    g_autofree double *origin = adit_new(double, points->dimensions, error);
    distances->allocation = adit_new(
        double, (distances->line_length * points->dimensions) + ADIT_ALIGNMENT_SLACK, error);
    distances->norms = adit_new(double, distances->line_length, error);
    if (!origin || !distances->allocation || !distances->norms)
        return NULL;
    distances->centred = adit_aligned(distances->allocation);
    centre_points(distances, origin);
    return g_steal_pointer(&distances);
}

void adit_distances_free(AditDistances *distances)
{
    g_free(distances->allocation);
    g_free(distances->norms);
    g_free(distances);
}

/* Returns FALSE if a cost has cancelled. */
ADIT_INLINE gboolean complete_costs(const double *restrict products, const double *restrict norms,
                                    double own_norm, double *restrict costs)
{
    gint64 cancelled = 0;
    _Pragma("omp simd reduction(| : cancelled)") ADIT_FOR_LANES (lane)
    {
        costs[lane] = products[lane] + norms[lane];
        cancelled |= !(costs[lane] > CANCELLED * (norms[lane] + own_norm));
    }
    return !cancelled;
}

ADIT_VECTORISED void adit_distances_measure(const AditDistances *distances, gsize row, gsize count,
                                            gsize first_block, double *lines)
{
    const AditPoints *points = distances->points;
    const gsize dimensions = points->dimensions;
    double *coordinates = lines + ADIT_LINES_AT_ONCE * distances->line_length;
    double *vectors = coordinates + ADIT_LINES_AT_ONCE * dimensions;
    AditProbe probes[ADIT_LINES_AT_ONCE];
    for (gsize i = 0; i < count; i++) {
        adit_points_get(points, row + i, coordinates + i * dimensions);
        probes[i] = adit_probe(points->space, coordinates + i * dimensions);
        const gsize lane =
            (row + i) / ADIT_LANES * dimensions * ADIT_LANES + (row + i) % ADIT_LANES;
        for (gsize d = 0; distances->centred && d < dimensions; d++)
            vectors[i * dimensions + d] = -2 * distances->centred[lane + d * ADIT_LANES];
    }
    const double factor = adit_space_distance(points->space, 1);
    for (gsize block = first_block; block < points->blocks; block++) {
        const gsize first = block * ADIT_LANES;
        _Alignas(64) double products[ADIT_LINES_AT_ONCE * ADIT_LANES];
        if (distances->centred)
            adit_kernel_products(distances->centred + first * dimensions, dimensions, vectors,
                                 distances->norms + row, count, products);
        for (gsize i = 0; i < count; i++) {
            double *costs = lines + i * distances->line_length + first;
            if (!distances->centred ||
                !complete_costs(products + i * ADIT_LANES, distances->norms + first,
                                distances->norms[row + i], costs))
                adit_points_costs(points, block, &probes[i], costs);
            if (points->space->metric == ADIT_EUCLIDEAN)
                ADIT_SIMD ADIT_FOR_LANES (lane) costs[lane] = sqrt(costs[lane]);
            else
                ADIT_SIMD ADIT_FOR_LANES (lane) costs[lane] *= factor;
        }
    }
}
