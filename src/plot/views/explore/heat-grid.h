/* A matrix of numbers as coloured cells, with the numbers written in when there is room. */
#pragma once

#include "plot/chart.h"

/* Cell (row, column) is centred on x = column, y = row. */
typedef struct {
    const double *values; /* row by row; copied */
    const AditLabels *row_labels;
    const AditLabels *column_labels;
    const char *title;   /* of the values, for the colour bar; translated */
    AditPaintKind kind;  /* diverging spans ±`largest`, and a shade 0 to `largest` */
    double largest;      /* 0 takes it from the values */
    gboolean names_pair; /* the labels are attributes, and a click opens their scatter */
} AditHeatGrid;

/* Takes @description. */
AditChart *adit_heat_grid_chart(const AditHeatGrid *grid, char *description, GError **error);
