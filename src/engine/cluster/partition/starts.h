/* k-means from several starts, of which the best is kept. */
#pragma once

#include "engine/cluster/partition/centre-model.h"
#include "engine/cluster/partition/seeding.h"

#define ADIT_STARTS_OPTION(condition)                                                              \
    {                                                                                              \
        "restarts", N_("Starts"), N_("Keeps the best; automatic is 10, or fewer on large data"),   \
            ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Automatic"),                    \
                                                  .only_when = (condition), .advanced = TRUE       \
    }

typedef struct {
    guint k;
    AditSeeding seeding;
    guint count;
    gint64 seed; /* of the first start, and of the seeds of the others */
    AditLloydLimits limits;
    const double *centres; /* if not NULL, the first centres, which stand in for the seeding */
    guint placed;          /* how many those are */
} AditStarts;

/* The number of starts that ADIT_STARTS_OPTION asks for. */
guint adit_count_starts(const AditSettings *settings, const AditPoints *points, guint k);

/* Appends an AditOptimum for each start to @optima, unless that is NULL. The job's observer gets
 * the steps of the best start. */
AditPartition *adit_best_of_starts(const AditScreen *screen, const AditStarts *starts,
                                   GArray *optima, const AditJob *job, GError **error);
