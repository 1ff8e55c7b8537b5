/* Marked points in a frame: markers while they are few, and a cached density raster beyond. */
#pragma once

#include "plot/chart.h"
#include "plot/layers/points/marking.h"
#include "plot/layers/points/raster.h"

/* Owns only its cache. Positions are in the scales' own terms, so logarithms on a log axis. */
typedef struct {
    const AditMarking *marking; /* up to date when drawing */
    const double *x;
    const double *y;
    const guint32 *rows; /* each point's row; NULL if the points are the rows */
    gsize count;
    double opacity;     /* 0 chooses by the number of points */
    gsize most_markers; /* in view at once */
    AditRasterCache cache;
    GArray *markers; /* with a cached raster, the points that are drawn over it */
} AditCloud;

void adit_cloud_draw(AditCloud *cloud, const AditCanvas *canvas, const AditFrame *frame);

/* The row of the point nearest to the pointer, or -1 if none is near. Sets the hit's outline. */
gssize adit_cloud_find(const AditCloud *cloud, const AditFrame *frame, AditPoint at, AditHit *hit);

AditSelection *adit_cloud_enclose(const AditCloud *cloud, const AditFrame *frame,
                                  AditOutline outline);

/* Frees the cache. */
void adit_cloud_clear(AditCloud *cloud);

/* @values as a cloud's positions on @axis, each moved at random by up to @jitter either way. @seed
 * tells axes apart. Shares the column if nothing changes. */
AditColumn *adit_cloud_positions(const AditColumn *values, const AditAxis *axis, double jitter,
                                 gint64 seed, GError **error);
