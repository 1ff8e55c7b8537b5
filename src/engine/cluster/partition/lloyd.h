/* Lloyd's iteration (1982): assign each row to its nearest centre, then move the centres. */
#pragma once

#include "engine/distance/nearest.h"

typedef struct {
    guint k;
    double *centres;  /* k × dimensions */
    gint32 *clusters; /* a row each */
    double error;     /* the weighted sum of the rows' costs to their centres */
    guint iterations; /* assignment passes, counting the one that changed nothing */
    gboolean converged;
} AditPartition;

typedef struct {
    guint max_iterations;
    double tolerance;   /* of the centres' total movement, relative to the mean variance */
    gsize fewest_moves; /* stop when fewer rows than this change cluster */
} AditLloydLimits;

AditPartition *adit_partition_new(const AditPoints *points, guint k, GError **error);
void adit_partition_free(AditPartition *partition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPartition, adit_partition_free)

/* Sets the partition's error from its centres and clusters. */
gboolean adit_measure_partition(const AditPoints *points, AditPartition *partition,
                                const AditJob *job, GError **error);

/* Iterates from the partition's centres. An emptied cluster restarts at the worst-fitted row.
 * A step offered to the job's observer holds the centres that made the assignment (NAN before the
 * first), then the centres as they stand. If the job may keep a partial result, Stop ends the
 * iteration with success. */
gboolean adit_lloyd(const AditScreen *screen, AditPartition *partition, AditLloydLimits limits,
                    const AditJob *job, GError **error);
