#include "plot/views/instance/ballot-sheet.h"
#include "plot/views/instance/query.h"

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_model_has_ballots(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditModel *model = scene->run->model;
    g_autoptr(AditTable) query = adit_query_row(scene->table, settings, error);
    g_autoptr(AditBallot) ballot = query ? adit_ballot_new(model, query, job, error) : NULL;
    return ballot ? adit_ballot_figure(model, ballot) : NULL;
}

const AditView adit_votes_view = {
    .id = "votes",
    .title = N_("Votes"),
    .help = N_("A row’s neighbours, with their votes and each attribute’s share of the distance."),
    .places = ADIT_IN_QUERY,
    .options = (const AditOption[]){ADIT_QUERY_OPTIONS, {0}},
    .suits = suits,
    .build = build,
};
