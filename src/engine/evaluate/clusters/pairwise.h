/* The validity indices that look at every pair of rows. Row weights do not count. */
#pragma once

#include "engine/distance/points.h"

typedef struct {
    double silhouette; /* Rousseeuw 1987 */
    double dunn;       /* Dunn 1974 */
    double c_index;    /* Hubert and Levin 1976 */
} AditPairwise;

/* The points are in order of cluster: the @groups runs begin at @starts, which has one more entry
 * for the end, and none is empty. Writes each row's silhouette. An undefined index is NAN. */
gboolean adit_measure_pairwise(const AditPoints *points, const gsize *starts, guint groups,
                               double *silhouettes, AditPairwise *result, const AditJob *job,
                               GError **error);
