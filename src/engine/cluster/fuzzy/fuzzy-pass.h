/* One pass of fuzzy c-means: sharing the rows among some centres. */
#pragma once

#include "engine/cluster/partition/centres.h"

typedef struct {
    guint k;
    double fuzziness;
    const double *centres;
} AditFuzzyCentres;

/* What a pass sums, before each cluster's tally. */
enum {
    ADIT_FUZZY_OBJECTIVE,
    ADIT_FUZZY_SQUARED_MEMBERSHIPS,
    ADIT_FUZZY_HEAD,
};

/* In the tallies, a row counts by its membership to the power of the fuzziness. */
gboolean adit_fuzzy_sum(AditFuzzyCentres centres, const AditTallyLayout *layout, double *sums,
                        const AditJob *job, GError **error);

/* Writes k memberships a row. */
gboolean adit_fuzzy_share(AditFuzzyCentres centres, const AditPoints *points, double *memberships,
                          const AditJob *job, GError **error);
