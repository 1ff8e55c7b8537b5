#include "engine/cluster/mixture/mixture-model.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditMixturePlan plan =
        adit_mixture_plan(settings, ADIT_PRIOR_BAYESIAN, ADIT_START_KMEANS, job);
    g_autoptr(AditMixtureRows) rows = adit_mixture_training_rows(settings, table, job, error);
    return rows ? (AditModel *)adit_mixture_model_search(settings, rows, ADIT_CHOOSE_BY_EVIDENCE,
                                                         &plan, job, error)
                : NULL;
}

static const AditOption options[] = {
    {"max-k", N_("Most clusters"), N_("The search ends here at the latest"), ADIT_OPTION_INTEGER,
     "50", 1, 10000},
    {"restarts", N_("Starts"), N_("Keeps the best; automatic is 5, or fewer on large data"),
     ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Automatic"), .advanced = TRUE},
    ADIT_VARIABLE_OPTIONS,
    ADIT_MAX_ITERATIONS_OPTION("500"),
    ADIT_TOLERANCE_OPTION("0.000001"),
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_autoclass_scheme = {
    .id = "autoclass",
    .kind = ADIT_CLUSTER,
    .title = N_("AutoClass"),
    .family = N_("Mixtures"),
    .help = N_("A Bayesian mixture that takes as many clusters as the evidence supports."),
    .citation = "Cheeseman and Stutz 1996",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS | ADIT_STEPS_BLEND,
    .options = options,
    .memory = adit_mixture_memory,
    .fit = fit,
    .restore = adit_mixture_restore,
};
