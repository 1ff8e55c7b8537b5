/* A mixture as it falls on the plane of a scatter: a normal distribution in two dimensions for each
 * component. */
#pragma once

#include "engine/cluster/mixture/mixture.h"
#include "plot/views/common/plane.h"

/* A component's coordinates are `mean` + (a, 0; b, c) times two independent standard normals. */
typedef struct {
    double weight;
    AditPoint mean;
    double a;
    double b;
    double c;
} AditBell;

typedef struct {
    AditVariable axes[2]; /* turn the plane's values into the bells' coordinates */
    guint k;              /* 0 if the mixture has no density on this plane */
    AditBell bells[];
} AditFootprint;

/* For an overlay's `suits`. */
gboolean adit_run_has_footprint(const AditRun *run);

/* The model that @run ends with, even if @run is one of its steps. Ranges that are taken from it
 * stay put while the run is played. */
AditModel *adit_last_mixture(const AditRun *run, const AditJob *job, GError **error);

/* Free with g_free(). */
AditFootprint *adit_footprint_new(const AditPlane *plane, const AditModel *model,
                                  const AditJob *job, GError **error);

/* The point of the plane that lies @radius deviations from a bell's middle, at @angle. */
AditPoint adit_footprint_point(const AditFootprint *footprint, guint c, double radius,
                               double angle);

/* How many deviations from its middle a bell holds @share of its weight. */
static inline double adit_bell_radius(double share)
{
    return sqrt(-2 * log1p(-share));
}
