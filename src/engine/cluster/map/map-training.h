/* Kohonen's two ways to train a map. */
#pragma once

#include "engine/base/random.h"
#include "engine/cluster/map/grid.h"
#include "engine/distance/nearest.h"

typedef struct {
    AditGrid grid;
    gboolean online;
    gboolean bubble; /* units within the radius move alike; else it is a Gaussian's deviation */
    guint epochs;
    double first_radius; /* it shrinks geometrically */
    double last_radius;
    double rate; /* online only; it falls in a line to a fiftieth */
} AditMapPlan;

/* Moves @units, and counts the whole epochs in @epochs. Each step offered to the job holds the
 * units. If the job may keep a partial result, Stop ends the training with success. */
gboolean adit_map_train(const AditScreen *screen, const AditMapPlan *plan, AditRandom *random,
                        double *units, guint *epochs, const AditJob *job, GError **error);
