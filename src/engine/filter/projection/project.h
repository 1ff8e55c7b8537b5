/* Linear algebra on a table's features, which reads tall tables in place. */
#pragma once

#include "engine/filter/projection/features.h"
#include "engine/math/algebra/svd.h"

/* Decomposes the weighted matrix of features. */
AditSvd *adit_features_svd(const AditFeatures *features, const AditTable *table, AditSvdGoal goal,
                           const AditJob *job, GError **error);

/* The product of each row with each of @count vectors, which have a value for each feature: an
 * array of @count AditColumn. */
GPtrArray *adit_features_project(const AditFeatures *features, const AditTable *table,
                                 const double *vectors, gsize count, const AditJob *job,
                                 GError **error);

static inline double *adit_scores(const GPtrArray *columns, gsize index)
{
    return ((AditColumn *)columns->pdata[index])->values;
}
