/* A decision stump on rows that are already sorted. */
#pragma once

#include "engine/classify/tree/stump-search.h"

/* The stump for @weights, a row each, of which some are positive; a row with 0 is left out. NULL
 * weighs all alike. @settings are those of decision-stump. */
AditModel *adit_stump_search_fit(const AditStumpSearch *search, const AditSettings *settings,
                                 const double *weights, const AditJob *job, GError **error);
