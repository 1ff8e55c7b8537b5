/* Stumps for many weightings of the same rows, which are sorted only once. */
#pragma once

#include "engine/scheme/model.h"

typedef struct AditStumpSearch AditStumpSearch;

/* Every row of @table has a class. Any number of threads may use the result. */
AditStumpSearch *adit_stump_search_new(const AditTable *table, const AditJob *job, GError **error);
void adit_stump_search_free(AditStumpSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditStumpSearch, adit_stump_search_free)

/* The stump for @weights, a row each, of which some are positive; a row with 0 is left out. NULL
 * weighs all alike. @settings are those of decision-stump. */
AditModel *adit_stump_search_fit(const AditStumpSearch *search, const AditSettings *settings,
                                 const double *weights, GError **error);
