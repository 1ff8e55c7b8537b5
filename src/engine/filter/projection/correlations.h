/* Pearson's correlation between numeric attributes. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* The square matrix for @columns, as guint. Each pair is weighted, over the rows in which both are
 * known; it is NAN if either is constant there. Free with g_free(). */
double *adit_correlations(const AditTable *table, const GArray *columns, const AditJob *job,
                          GError **error);
