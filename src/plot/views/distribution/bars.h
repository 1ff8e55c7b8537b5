/* How the rows of one attribute fall into bars, split by the labels of another. */
#pragma once

#include "engine/table/statistics.h"
#include "plot/paint.h"

/* Of wide data, the view “distributions” shows this many attributes at a time. */
#define ADIT_DISTRIBUTIONS_ON_A_PAGE 48

typedef struct {
    const AditTable *table;
    guint column;
    gint colour_column; /* nominal, or -1 */
    guint most_bars;
    gboolean fill; /* use about that many bars even for few rows */
} AditBarsRequest;

typedef struct {
    AditStatistics statistics;
    guint count;
    guint colours; /* the labels of the colour column and one for missing; 1 if there is none */
    double origin; /* bar i spans from origin + i * width */
    double width;
    gboolean whole;     /* the values are whole numbers, and the edges lie between them */
    AditLabels *labels; /* of the bars, unless the attribute is numeric */
    double *weights;    /* `colours` for each bar */
    double tallest;
    gint32 *groups; /* for each row, its entry in `weights`, or -1 */
} AditBars;

/* Of too many labels, the most frequent get bars. */
AditBars *adit_bars_new(AditBarsRequest request, const AditJob *job, GError **error);
void adit_bars_free(AditBars *bars);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditBars, adit_bars_free)

AditPaint adit_bars_paint(const AditBars *bars, guint colour);

/* The class if it is nominal, with few enough labels to tell apart; else -1. */
gint adit_colouring_class(const AditTable *table);
