/* The canvas on which points are painted, with what a run makes of them. */
#pragma once

#include "plot/view.h"

typedef struct {
    AditPoint low;
    AditPoint high;
} AditExtent;

/* @extent, widened where it must be to hold the points of @painting. An empty @extent becomes one
 * with room to paint around them. */
AditExtent adit_painting_extent(const AditTable *painting, AditExtent extent);

/* @run, a classifier's or a clusterer's on @painting, may be NULL. Takes @note. A click is answered
 * with the place clicked as the hit's outline, and no rows. */
AditFigure *adit_painting_chart(const AditTable *painting, AditExtent extent, const AditRun *run,
                                char *note, const AditJob *job, GError **error);
