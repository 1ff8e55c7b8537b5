/* A map's units before training: `units × dimensions` coordinates, to free with g_free(). */
#pragma once

#include "engine/base/random.h"
#include "engine/cluster/map/grid.h"
#include "engine/distance/points.h"

/* Spread evenly over the principal plane, the grid's longer side along the first component. */
double *adit_map_start_on_plane(const AditPoints *points, AditGrid grid, AditRandom *random,
                                const AditJob *job, GError **error);

double *adit_map_start_at_rows(const AditPoints *points, AditGrid grid, AditRandom *random,
                               GError **error);
