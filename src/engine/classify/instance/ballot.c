#include "engine/classify/instance/ballot.h"

#include "engine/base/memory.h"
#include "engine/classify/instance/prototypes.h"
#include "engine/classify/instance/voting.h"

gboolean adit_model_has_ballots(const AditModel *model)
{
    return adit_as_voting_model(model) || adit_as_prototype_model(model);
}

AditBallot *adit_ballot_new(const AditModel *model, const AditTable *query, const AditJob *job,
                            GError **error)
{
    g_assert(adit_model_has_ballots(model) && query->rows == 1);
    const AditVotingModel *voting = adit_as_voting_model(model);
    g_autoptr(AditBallot) ballot = g_new0(AditBallot, 1);
    ballot->rows = adit_table_ref(voting ? voting->lazy.points->table : model->training);
    ballot->voters = g_new(AditVoter, ADIT_MOST_LISTED_VOTERS);
    ballot->shares = adit_new(double, (gsize)ADIT_MOST_LISTED_VOTERS * query->input_count, error);
    ballot->totals = adit_new(double, model->outputs, error);
    ballot->prediction = adit_new(double, model->outputs, error);
    const AditSpace *space =
        voting ? voting->lazy.points->space : adit_as_prototype_model(model)->store->space;
    ballot->squared = space->metric != ADIT_CITY_BLOCK;
    g_autoptr(AditTable) finite = adit_scheme_input(model->settings->scheme, query, job, error);
    g_autoptr(AditPoints) place = finite ? adit_points_new(space, finite, job, error) : NULL;
    g_autofree double *point = adit_new(double, space->dimensions, error);
    if (!ballot->shares || !ballot->totals || !ballot->prediction || !place || !point)
        return NULL;
    adit_points_get(place, 0, point);
    const gboolean filled =
        voting ? adit_voting_fill_ballot(voting, place, point, ballot, job, error)
               : adit_prototypes_fill_ballot(adit_as_prototype_model(model), point, ballot, error);
    return filled ? g_steal_pointer(&ballot) : NULL;
}

void adit_ballot_free(AditBallot *ballot)
{
    adit_table_unref(ballot->rows);
    g_free(ballot->voters);
    g_free(ballot->shares);
    g_free(ballot->totals);
    g_free(ballot->prediction);
    g_free(ballot);
}

void adit_ballot_list(AditBallot *ballot, AditVoter voter, const AditSpace *space,
                      const double *point, const double *other, gsize stride, const double *weights)
{
    double *shares = ballot->shares + ballot->listed * space->dimensions;
    ballot->voters[ballot->listed++] = voter;
    for (gsize d = 0; d < space->dimensions; d++)
        shares[d] =
            adit_space_term(space, d, other[d * stride], point[d]) * (weights ? weights[d] : 1);
    adit_votes_to_shares(shares, space->dimensions);
}
