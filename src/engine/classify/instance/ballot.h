/* The arithmetic of one nearest-neighbour prediction, for the window to show. */
#pragma once

#include "engine/scheme/model.h"

typedef struct {
    guint32 row; /* in the ballot's `rows` */
    double distance;
    double value; /* its class */
    double vote;  /* the row's weight, times what its distance earns */
} AditVoter;

typedef struct {
    AditTable *rows;   /* those that the model stores */
    AditVoter *voters; /* nearest first */
    gsize count;       /* above `k` if rows tie with the last */
    gsize k;
    double head_start; /* the votes that every class begins with */
    /* `outputs` values each: the votes of each class, head start included, and their shares. For a
     * numeric class, the sum of the votes, and the mean that they weight. */
    double *totals;
    double *prediction;
} AditBallot;

/* Whether @model is that of `ibk` or `ib1`. */
gboolean adit_model_has_ballots(const AditModel *model);

/* How @model predicts @row of @table, which has the training attributes. */
AditBallot *adit_ballot_new(const AditModel *model, const AditTable *table, gsize row,
                            const AditJob *job, GError **error);
void adit_ballot_free(AditBallot *ballot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditBallot, adit_ballot_free)
