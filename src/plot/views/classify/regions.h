/* What a classifier or a clusterer says at every point of a plane, as colours below the rows. */
#pragma once

#include "plot/views/common/plane.h"

/* What stands in for the model's inputs that are not axes. A nominal one is at its commonest label,
 * and a sparse one that is mostly 0 stays 0. */
typedef enum {
    /* A number follows its least-squares fit on the axes, which on a projection undoes it. */
    ADIT_OTHERS_FOLLOW,
    ADIT_OTHERS_TYPICAL, /* a number is at its mean */
    ADIT_OTHERS_ABSENT,  /* a number is 0, as a word is that a text lacks */
} AditOthers;

/* Paints the chart of @plane in the colours of the classes or clusters, the stronger the surer
 * @model is; or, for a numeric class, on the ramp of its range. The model's inputs are found in the
 * plane's table by name. If some are not axes, the chart's note says what stands in for them. */
gboolean adit_chart_add_regions(AditChart *chart, const AditPlane *plane, const AditModel *model,
                                AditOthers others, const AditJob *job, GError **error);
