/* A layer with a point for each row of a table: markers for a few thousand, a density raster beyond.
 * It shows the selection, names a row on hover, and selects by click and lasso. */
#pragma once

#include "engine/base/job.h"
#include "plot/chart.h"

/* The layer takes references. Every column is dense, with a value for each row of `table`. */
typedef struct {
    const AditTable *table;
    const AditColumn *x;
    const AditColumn *y;
    const AditTable *colour_table; /* the same rows; NULL gives one colour */
    guint colour_column;           /* nominal: groups with shapes; numeric: a ramp */
    const double *memberships;     /* optional: a share for each group, row by row, to blend by */
    AditPoint jitter;              /* the most that a point is moved, in the axes' units */
    double opacity;                /* 0 chooses by the number of rows */
} AditPointsStyle;

/* Adds the layer at depth ADIT_ROWS, and the colours' entries to @legend unless that is NULL. */
gboolean adit_chart_add_points(AditChart *chart, const AditPointsStyle *style, AditLegend *legend,
                               const AditJob *job, GError **error);
