/* Where a map's units lie: row by row, one apart. On a hexagonal grid odd rows move half a unit to
 * the right. A chain is a grid of one row. */
#pragma once

#include <glib.h>
#include <math.h>

#define ADIT_HEXAGON_ROW 0.86602540378443865
#define ADIT_MOST_NEIGHBOURS 6
#define ADIT_MOST_UNITS 10000

typedef struct {
    guint width;
    guint height;
    gboolean hexagonal;
} AditGrid;

static inline guint adit_grid_units(AditGrid grid)
{
    return grid.width * grid.height;
}

static inline double adit_grid_x(AditGrid grid, guint unit)
{
    return unit % grid.width + (grid.hexagonal && unit / grid.width % 2 ? 0.5 : 0);
}

static inline double adit_grid_y(AditGrid grid, guint unit)
{
    const guint row = unit / grid.width;
    return row * (grid.hexagonal ? ADIT_HEXAGON_ROW : 1);
}

/* How many sides a cell has. They are numbered from the right one, towards the next row. */
static inline guint adit_grid_sides(AditGrid grid)
{
    return grid.hexagonal ? 6 : 4;
}

/* The unit beyond that side, or -1. */
static inline gint adit_grid_neighbour(AditGrid grid, guint unit, guint side)
{
    static const int steps[][ADIT_MOST_NEIGHBOURS][2] = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}},
        {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}},
        {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}},
    };
    const int *step = steps[grid.hexagonal ? 1 + unit / grid.width % 2 : 0][side];
    const guint x = unit % grid.width + step[0];
    const guint y = unit / grid.width + step[1];
    return x < grid.width && y < grid.height ? (gint)(y * grid.width + x) : -1;
}

/* Whether two cells touch, if only at a corner. */
static inline gboolean adit_grid_touch(AditGrid grid, guint a, guint b)
{
    return fabs(adit_grid_x(grid, a) - adit_grid_x(grid, b)) < 1.01 &&
           fabs(adit_grid_y(grid, a) - adit_grid_y(grid, b)) < 1.01;
}
