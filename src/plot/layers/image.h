/* A layer of many equal cells, drawn as one raster: regions, densities and large heat maps. */
#pragma once

#include "plot/chart.h"

/* Spreads @columns × @rows cells from @corner to @opposite, on linear axes. Takes @cells, which go
 * row by row from @corner. With @smooth they blend into each other. */
void adit_chart_add_image(AditChart *chart, int depth, AditPoint corner, AditPoint opposite,
                          AditPaint *cells, guint columns, guint rows, gboolean smooth);

/* A pixel of a cairo ARGB32 surface. */
static inline guint32 adit_pack_colour(AditColour colour)
{
    const double alpha = colour.alpha * 255;
    return (guint32)(alpha + 0.5) << 24 | (guint32)(colour.red * alpha + 0.5) << 16 |
           (guint32)(colour.green * alpha + 0.5) << 8 | (guint32)(colour.blue * alpha + 0.5);
}
