/* The model of every scheme that fits a mixture. */
#pragma once

#include "engine/cluster/mixture/search.h"
#include "engine/scheme/scheme.h"

typedef struct {
    AditModel model;
    AditMixtureFit *fit;
    AditMixture *sharing; /* at a step, the mixture that last shared the rows; else NULL */
    AditMixtureCriterion criterion;
    GArray *scores; /* of k = 1, 2 …, if k was chosen by `criterion`; may be NULL */
} AditMixtureModel;

/* The rows of @table under a layout made from it and from @settings. */
AditMixtureRows *adit_mixture_training_rows(const AditSettings *settings, const AditTable *table,
                                            const AditJob *job, GError **error);

/* Takes @fit, which may be NULL because making it failed. */
AditMixtureModel *adit_mixture_model_new(const AditSettings *settings, const AditMixtureRows *rows,
                                         AditMixtureFit *fit, const AditJob *job);

/* Chooses k up to the option max-k, then does the same. */
AditMixtureModel *adit_mixture_model_search(const AditSettings *settings,
                                            const AditMixtureRows *rows,
                                            AditMixtureCriterion criterion,
                                            const AditMixturePlan *plan, const AditJob *job,
                                            GError **error);

/* The mixture of @model, or NULL if it is of another class. */
const AditMixture *adit_model_mixture(const AditModel *model);

/* The mixture that gives a mixture model's memberships. */
const AditMixture *adit_model_sharing_mixture(const AditModel *model);

/* For a descriptor's `restore` and `memory`. */
AditModel *adit_mixture_restore(const AditSettings *settings, const AditTable *table,
                                const AditState *state, const AditJob *job, GError **error);
double adit_mixture_memory(const AditSettings *settings, const AditTable *table);
