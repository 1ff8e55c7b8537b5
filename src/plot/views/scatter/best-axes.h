/* Which pairs of attributes part the groups best. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

typedef struct {
    guint x;
    guint y;
    double score; /* the share of a row's nearest neighbours in the plot that are in its group */
} AditAxesScore;

/* At least one AditAxesScore, the best first. @groups has the rows of @table and a nominal
 * @groups_column; without that, the one pair is the first two attributes and its score NAN. */
GArray *adit_rank_axes(const AditTable *table, const AditTable *groups, guint groups_column,
                       const AditJob *job, GError **error);
