/* The layer of a map's cells. It names a unit on hover, selects its rows by click and lasso, and
 * outlines the cells of the selected rows. */
#pragma once

#include "plot/views/map/sheet.h"

typedef enum {
    ADIT_CELLS_DISTANCES, /* the U-matrix */
    ADIT_CELLS_CLUSTERS,
    ADIT_CELLS_FEATURE,
} AditCellFill;

typedef struct {
    AditCellFill fill;
    guint feature;    /* a dimension of the map's space */
    gboolean borders; /* between the clusters of units */
    gboolean titled;  /* a feature is named above the chart, not on its colour bar */
} AditCellStyle;

/* Also sets the chart's colour bar. Returns each unit's paint, which the chart owns. */
const AditPaint *adit_chart_add_cells(AditChart *chart, AditMapSheet *sheet, AditCellStyle style);
