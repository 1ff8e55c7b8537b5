/* The model of IB1 and IBk: the nearest rows vote. */
#pragma once

#include "engine/classify/instance/ballot.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/scheme/state.h"

typedef enum {
    ADIT_VOTES_EQUAL,
    ADIT_VOTES_INVERSE,
    ADIT_VOTES_SIMILARITY,
    ADIT_VOTES_FIRST, /* the earliest of the nearest decides alone */
} AditVoteWeighting;

typedef struct {
    AditLazyModel lazy;
    gsize k;
    AditVoteWeighting weighting;
    double *errors; /* if k was chosen: the leave-one-out error of each k from 1; else NULL */
    gsize error_count;
} AditVotingModel;

AditVotingModel *adit_voting_model_new(const AditSettings *settings, const AditTable *training,
                                       const AditTable *rows, const AditJob *job, GError **error);

/* Lowers `k` to the smallest value with the least leave-one-out error. For a numeric class that is
 * the absolute error, or the @squared one. */
gboolean adit_voting_model_choose_k(AditVotingModel *model, gboolean squared, const AditJob *job,
                                    GError **error);

/* Takes k from the errors that such a choice stored. */
gboolean adit_voting_model_read_errors(AditVotingModel *model, const AditState *state,
                                       GError **error);

/* NULL if @model is another scheme's. */
const AditVotingModel *adit_as_voting_model(const AditModel *model);

/* @point has the coordinates of the one row of @query. */
gboolean adit_voting_fill_ballot(const AditVotingModel *self, const AditPoints *query,
                                 const double *point, AditBallot *ballot, const AditJob *job,
                                 GError **error);
