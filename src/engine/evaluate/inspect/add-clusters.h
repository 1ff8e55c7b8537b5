/* The filter that adds a clustering to the data as columns. */
#pragma once

#include "engine/run/run.h"

/* The filter for a finished clustering, without fitting it again. @table has the run's rows, in the
 * same order. */
AditModel *adit_add_clusters_filter(const AditRun *run, const AditTable *table,
                                    gboolean memberships);
