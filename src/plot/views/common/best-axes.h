/* Which attributes, and which pairs of them, part the groups best. Both look at a sample of rows.
 * @groups has the rows of @table; a numeric @groups_column is cut at its quartiles. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

typedef struct {
    guint x;
    guint y;
    double score; /* the share of a row's nearest neighbours in the plot that are in its group */
    gboolean redundant; /* the two are so correlated that the plot is a line */
} AditAxesScore;

/* At least one AditAxesScore, the best first and redundant ones last. Without @groups, the one pair
 * is the first two attributes and its score NAN. */
GArray *adit_rank_axes(const AditTable *table, const AditTable *groups, guint groups_column,
                       const AditJob *job, GError **error);

/* Sorts @columns, as guint, by the share of their variation that lies between the groups. */
gboolean adit_rank_columns(const AditTable *table, GArray *columns, const AditTable *groups,
                           guint groups_column, const AditJob *job, GError **error);
