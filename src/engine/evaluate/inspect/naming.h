/* The names of a run's clusters, which are 1, 2, 3 … until the user gives others. */
#pragma once

#include "engine/run/run.h"

const AditLabels *adit_cluster_names(const AditRun *run);

/* @table, whose first column holds clusters, with @names for them. */
AditTable *adit_with_cluster_names(const AditTable *table, const AditLabels *names);

/* The same run with another name for one cluster; an empty one brings back its number. Fails if
 * another cluster has that name. */
AditRun *adit_rename_cluster(const AditRun *run, guint cluster, const char *name, GError **error);
