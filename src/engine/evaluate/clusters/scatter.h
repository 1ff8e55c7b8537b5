/* The validity indices that need only each cluster's centre. Rows count by weight; noise does not.
 */
#pragma once

#include "engine/distance/points.h"

typedef struct {
    double sse; /* squared distances to the means and modes */
    /* Half the sum of squared distances over all ordered pairs of rows, and over those that share a
     * cluster; the scatter between clusters is the rest. */
    double total;
    double within;
    double calinski_harabasz;
    double davies_bouldin;
    double *centres;   /* k × dimensions */
    double *distances; /* each row's, to its centre */
} AditScatter;

/* The points have no missing coordinates. An index that the clustering does not define is NAN. */
AditScatter *adit_scatter_new(const AditPoints *points, const gint32 *clusters, guint k,
                              const AditJob *job, GError **error);
void adit_scatter_free(AditScatter *scatter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditScatter, adit_scatter_free)
