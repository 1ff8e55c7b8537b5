/* A layer with a point for each row of a table: markers for a few thousand, a density raster
 * beyond. It shows the selection, names a row on hover, and selects by click and lasso. */
#pragma once

#include "plot/chart.h"
#include "plot/layers/points/marking.h"

/* With more rows than this in view, points have no shapes, sizes or labels. */
#define ADIT_MOST_MARKERS 2500

/* The layer takes references. Every column is dense, with a value for each row of `table`. */
typedef struct {
    const AditTable *table;
    const AditColumn *x;
    const AditColumn *y;
    const AditTable *colour_table; /* the same rows; NULL gives one colour */
    guint colour_column;           /* nominal: groups with shapes; numeric: a ramp */
    const double *memberships;     /* optional: a share for each group, row by row, to blend by */
    AditPoint jitter;              /* the most that a point is moved, in the scales' units */
    double opacity;                /* 0 chooses by the number of rows */
    AditChannel shape;
    AditChannel size;
    AditChannel label;
    AditChannel sources[2]; /* optional: where x and y come from, to name first on hover */
    gsize most_markers;     /* for a chart among many; 0 is ADIT_MOST_MARKERS */
} AditPointsStyle;

/* Adds the layer at depth ADIT_ROWS, and the colours' entries to @legend unless that is NULL. */
gboolean adit_chart_add_points(AditChart *chart, const AditPointsStyle *style, AditLegend *legend,
                               const AditJob *job, GError **error);
