/* The arithmetic of one nearest-neighbour prediction, for the window to show. */
#pragma once

#include "engine/distance/space.h"
#include "engine/scheme/model.h"

/* A ballot lists no more voters than this; the others still count. */
#define ADIT_MOST_LISTED_VOTERS 50

typedef struct {
    guint32 row; /* in the ballot's `rows` */
    double distance;
    double value; /* its class */
    double vote;  /* the row's weight, times what its distance earns */
} AditVoter;

typedef struct {
    AditTable *rows;   /* those that may be neighbours */
    AditVoter *voters; /* nearest first */
    gsize listed;
    gsize count; /* above `k` if rows tie with the last */
    gsize k;
    /* For each listed voter, each input's share of the squared distance; of the distance itself
     * if that is not `squared`. All are 0 at distance 0. */
    double *shares;
    gboolean squared;
    double head_start; /* the votes that every class begins with */
    /* `outputs` values each: the votes of each class, head start included, and their shares. For a
     * numeric class, the sum of the votes, and the mean that they weight. */
    double *totals;
    double *prediction;
} AditBallot;

/* Whether @model is that of `ibk`, or of `ib1` to `ib5`. */
gboolean adit_model_has_ballots(const AditModel *model);

/* How @model predicts the one row of @query, which has the training attributes. */
AditBallot *adit_ballot_new(const AditModel *model, const AditTable *query, const AditJob *job,
                            GError **error);
void adit_ballot_free(AditBallot *ballot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditBallot, adit_ballot_free)

/* For the models: lists @voter, which lies at @other in @space while the query lies at @point.
 * The coordinates of @other lie @stride apart, and @weights, one for each term, may be NULL. */
void adit_ballot_list(AditBallot *ballot, AditVoter voter, const AditSpace *space,
                      const double *point, const double *other, gsize stride,
                      const double *weights);
