#include "engine/cluster/map/map-start.h"

#include "engine/base/memory.h"
#include "engine/math/algebra/svd.h"

enum {
    MOST_SAMPLED_ROWS = 2000,
    MOST_SAMPLED_CELLS = 4000000,
};

static void get_filled(const AditPoints *points, gsize row, double *point)
{
    adit_points_get(points, row, point);
    for (gsize d = 0; d < points->dimensions; d++)
        if (isnan(point[d]))
            point[d] = points->space->dimension[d].fill;
}

double *adit_map_start_at_rows(const AditPoints *points, AditGrid grid, AditRandom *random,
                               GError **error)
{
    const gsize count = adit_grid_units(grid);
    g_autofree guint32 *order = adit_permutation(points->count, random, error);
    double *units = order ? adit_new(double, (count * points->dimensions), error) : NULL;
    for (gsize unit = 0; units && unit < count; unit++)
        get_filled(points, order[unit % points->count], units + unit * points->dimensions);
    return units;
}

/* Some of the rows, centred. */
static AditOperand *sample_rows(const AditPoints *points, AditRandom *random, GError **error)
{
    const gsize dimensions = points->dimensions;
    g_autoptr(AditOperand) sample = g_new0(AditOperand, 1);
    sample->rows =
        MIN(points->count, CLAMP(MOST_SAMPLED_CELLS / dimensions, 20, MOST_SAMPLED_ROWS));
    sample->columns = dimensions;
    sample->dense = adit_new(double, sample->rows *dimensions, error);
    g_autofree double *point = adit_new(double, dimensions, error);
    if (!sample->dense || !point)
        return NULL;
    for (gsize i = 0; i < sample->rows; i++) {
        get_filled(points,
                   sample->rows < points->count ? adit_random_below(random, points->count) : i,
                   point);
        for (gsize d = 0; d < dimensions; d++)
            sample->dense[d * sample->rows + i] = point[d] - points->space->dimension[d].fill;
    }
    return g_steal_pointer(&sample);
}

double *adit_map_start_on_plane(const AditPoints *points, AditGrid grid, AditRandom *random,
                                const AditJob *job, GError **error)
{
    const gsize dimensions = points->dimensions;
    const gsize count = adit_grid_units(grid);
    const AditSvdGoal goal = {2, HUGE_VAL, adit_random_integer(random), .rough = TRUE};
    g_autoptr(AditOperand) sample = sample_rows(points, random, error);
    g_autoptr(AditSvd) svd = sample ? adit_svd(sample, goal, job, error) : NULL;
    double *units = svd ? adit_new(double, (count * dimensions), error) : NULL;
    const double extents[] = {grid.width - (grid.hexagonal && grid.height > 1 ? 0.5 : 1),
                              adit_grid_y(grid, count - 1)};
    for (gsize unit = 0; units && unit < count; unit++) {
        const double place[] = {adit_grid_x(grid, unit), adit_grid_y(grid, unit)};
        double *point = units + unit * dimensions;
        for (gsize d = 0; d < dimensions; d++)
            point[d] = points->space->dimension[d].fill;
        for (gsize component = 0; component < MIN(svd->count, 2); component++) {
            const gsize axis = component != (grid.height > grid.width);
            const double deviation = sqrt(svd->squares[component] / sample->rows);
            /* Evenly spread values span √12 deviations. */
            const double along =
                extents[axis] > 0 ? (place[axis] / extents[axis] - 0.5) * sqrt(12) : 0;
            for (gsize d = 0; d < dimensions; d++)
                point[d] += along * deviation * svd->vectors[component * dimensions + d];
        }
    }
    return units;
}
