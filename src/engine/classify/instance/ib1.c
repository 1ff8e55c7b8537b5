#include "engine/classify/instance/voting.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    AditVotingModel *self = adit_voting_model_new(settings, table, table, job, error);
    if (!self)
        return NULL;
    self->k = 1;
    self->weighting = ADIT_VOTES_FIRST;
    return &self->lazy.model;
}

const AditScheme adit_ib1_scheme = {
    .id = "ib1",
    .kind = ADIT_CLASSIFY,
    .title = N_("Nearest neighbour (IB1)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Gives a row the class of the training row that is nearest to it."),
    .citation = "Aha, Kibler and Albert 1991",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options = (const AditOption[]){ADIT_DISTANCE_OPTIONS, {0}},
    .weka = (const AditWekaClass[]){{"weka.classifiers.lazy.IB1"}, {0}},
    .memory = adit_lazy_model_memory,
    .fit = fit,
};
