/* What every clustering reports, whichever scheme made it. */
#pragma once

#include "engine/run/run.h"

extern const AditOption adit_cluster_setup_options[];

/* @table without the attributes that @setup leaves out. */
AditTable *adit_cluster_data(const AditSettings *setup, const AditTable *table, GError **error);

/* Adds the sizes, the validity indices, the agreement with a nominal class, and "centres" unless
 * the model gave its own. For the views it adds two tables whose rows carry their ids:
 * "assignments" (cluster, distance to its centre) and "silhouettes" (cluster, silhouette). */
gboolean adit_evaluate_clusterer(const AditRun *run, const AditJob *job, GError **error);

/* The rows of @table with a nominal column "cluster", whose labels count from 1; noise is missing.
 */
AditTable *adit_cluster_column(const AditTable *table, const gint32 *clusters, guint k,
                               GError **error);

/* That column for the rows of @table, which has the training attributes, and for a soft model with
 * @with_memberships a column p_1, p_2 … for each cluster. */
AditTable *adit_assignments(const AditModel *model, const AditTable *table,
                            gboolean with_memberships, const AditJob *job, GError **error);
