/* The layers that show the rows in a map's cells. */
#pragma once

#include "plot/views/map/sheet.h"

/* A disc whose area is the unit's hits, in its cluster's colour. */
void adit_chart_add_hits(AditChart *chart, AditMapSheet *sheet);

/* The same discs, cut by the classes of adit_map_sheet_class(). */
void adit_chart_add_pies(AditChart *chart, AditMapSheet *sheet);

/* The rows' names, as many as fit, in ink that reads on the cells' @paints. */
void adit_chart_add_names(AditChart *chart, AditMapSheet *sheet, const AditPaint *paints);
