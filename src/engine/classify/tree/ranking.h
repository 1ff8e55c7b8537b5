/* The rows in the order of one attribute, sorted once for every split that is tried. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

#define ADIT_NO_RANK G_MAXUINT32

typedef struct {
    guint32 rank; /* the position of the row's value in `values`; ADIT_NO_RANK if it is missing */
    guint32 row;
} AditRanked;

typedef struct {
    AditRanked *entries; /* by rank; the zeros of a sparse column are left out */
    gsize count;
    double *values; /* distinct and ascending */
    guint32 ranks;
    guint32 zero_rank; /* of the rows that are left out, or ADIT_NO_RANK */
} AditRanking;

/* An AditRanking for each input; an empty one where @skipped, which may be NULL, is set. */
GArray *adit_rank_inputs(const AditTable *table, const gboolean *skipped, const AditJob *job,
                         GError **error);

/* About how many bytes the rankings' entries take. */
double adit_ranking_memory(const AditTable *table);

/* Halfway between two values, yet below @high even if they are neighbouring doubles. */
double adit_midpoint(double low, double high);

/* Visits an attribute's values in ascending order, with the tally of each one's rows: a weight for
 * each class, or for a numeric class the weight and the weighted sum. */
typedef struct {
    guint width; /* of a tally */
    double *all;
    double *missing;
    double *tally; /* of the current value */
    double value;
    double weight;
    const AditJob *job; /* if it is set, Stop ends a sweep early, so check it afterwards */

    gboolean numeric;
    const double *targets;
    const double *weights;
    double *zeros;
    const AditRanking *ranking;
    gsize entry;
    guint32 rank;
} AditSweep;

/* Borrows @targets, the class of each of @table's rows, and @weights, which may be NULL. */
AditSweep *adit_sweep_new(const AditTable *table, const double *targets, const double *weights,
                          GError **error);
void adit_sweep_free(AditSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSweep, adit_sweep_free)

void adit_sweep_start(AditSweep *sweep, const AditRanking *ranking);

/* Moves to the next value that has any weight; FALSE at the end. */
gboolean adit_sweep_next(AditSweep *sweep);
