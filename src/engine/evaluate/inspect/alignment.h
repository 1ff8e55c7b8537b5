/* One clustering set against another. */
#pragma once

#include "engine/run/run.h"

#define ADIT_ROW_ABSENT (-1)

/* The run's cluster for each of @rows, matched by id: its number of clusters for noise, and
 * ADIT_ROW_ABSENT if it lacks the row. Free with g_free(). */
gint32 *adit_clusters_by_id(const AditRun *run, const AditTable *rows, GError **error);

typedef struct {
    /* The other's cluster for each row of the reference's data, numbered to match the reference's
     * as well as can be. Those without a match follow; noise, and rows that it lacks, are
     * ADIT_NOISE. */
    gint32 *clusters;
    guint k;
    gboolean *differs; /* a row each */
    gsize shared;      /* the rows that both have */
    gsize differing;
    double adjusted_rand;
} AditAlignment;

void adit_alignment_clear(AditAlignment *alignment);

/* Fills the zeroed @alignment. Rows are matched by id. */
gboolean adit_align_clusterings(const AditRun *reference, const AditRun *other,
                                AditAlignment *alignment, GError **error);
