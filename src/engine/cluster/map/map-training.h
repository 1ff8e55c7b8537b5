/* Kohonen's two ways to train a map. */
#pragma once

#include "engine/base/random.h"
#include "engine/cluster/map/grid.h"
#include "engine/distance/nearest.h"

typedef struct {
    AditGrid grid;
    gboolean online;
    gboolean bubble; /* units within the radius move alike; else it is a Gaussian's deviation */
    gboolean random_start;
    guint epochs;
    double first_radius; /* it shrinks geometrically */
    double last_radius;
    double rate; /* online only; it falls in a line to a fiftieth */
} AditMapPlan;

/* The caller owns the arrays. */
typedef struct {
    double *units;     /* units × dimensions */
    gint32 *row_units; /* each row's nearest */
    guint epochs;
} AditMapState;

/* Moves the units of @state, and sets the rest. Each step offered to the job holds the units. If
 * the job may keep a partial result, Stop succeeds with the last epoch whose rows were all matched.
 */
gboolean adit_map_train(const AditScreen *screen, const AditMapPlan *plan, AditRandom *random,
                        AditMapState *state, const AditJob *job, GError **error);
