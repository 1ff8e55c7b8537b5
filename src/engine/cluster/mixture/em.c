#include "engine/cluster/mixture/em.h"

#include "engine/cluster/mixture/mixture-model.h"

AditModel *adit_em_fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                       GError **error)
{
    const AditMixturePlan plan =
        adit_mixture_plan(settings, ADIT_PRIOR_LABELS, adit_settings_choice(settings, "init"), job);
    const char *stated = adit_settings_text(settings, "start");
    g_autoptr(AditMixtureRows) rows = adit_mixture_training_rows(settings, table, job, error);
    if (!rows)
        return NULL;
    if (*stated) {
        AditMixture *start = adit_mixture_parse(rows->layout, stated, job, error);
        return (AditModel *)adit_mixture_model_new(
            settings, rows, adit_mixture_iterate(start, rows, &plan, job, error), job);
    }
    if (adit_settings_is_auto(settings, "k"))
        return (AditModel *)adit_mixture_model_search(
            settings, rows, adit_settings_choice(settings, "select"), &plan, job, error);
    const guint k = adit_settings_integer(settings, "k");
    AditMixtureFit *fit = adit_mixture_train(rows, k, &plan, job, error);
    if (fit && fit->mixture->k < k)
        adit_job_warn(job,
                      adit_plural("There is only %u distinct row, and so only one cluster",
                                  "There are only %u distinct rows, and so as many clusters",
                                  fit->mixture->k),
                      fit->mixture->k);
    return (AditModel *)adit_mixture_model_new(settings, rows, fit, job);
}

static const AditChoice criteria[] = {
    {"icl", N_("ICL")},
    {"bic", N_("BIC")},
    {"cross-validation", N_("Cross-validation")},
    {0},
};

const AditOption adit_em_options[] = {
    {"k", N_("Clusters"), N_("How many distributions to mix"), ADIT_OPTION_INTEGER, "3", 1, 10000,
     .automatic = N_("Automatic")},
    {"select", N_("Choose by"), N_("ICL wants distinct groups, the others a close fit"),
     ADIT_OPTION_CHOICE, "icl", .choices = criteria, .only_when = "k=auto"},
    ADIT_COVARIANCE_OPTION,
    {"max-k", N_("Most clusters"), N_("The search ends here at the latest"), ADIT_OPTION_INTEGER,
     "50", 1, 10000, .only_when = "k=auto", .advanced = TRUE},
    {"init", N_("Start from"), N_("Random rows converge slowly, which shows EM at work"),
     ADIT_OPTION_CHOICE, "kmeans", .choices = adit_mixture_start_choices, .advanced = TRUE},
    {"restarts", N_("Starts"), N_("Keeps the best; automatic is 5, or fewer on large data"),
     ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Automatic"), .advanced = TRUE},
    {"start", N_("Starting model"), N_("weight:mean:deviation, such as 0.6:50:5,0.4:65:2"),
     ADIT_OPTION_TEXT, .advanced = TRUE},
    ADIT_VARIABLE_OPTIONS,
    ADIT_MAX_ITERATIONS_OPTION("500"),
    ADIT_TOLERANCE_OPTION("0.000001"),
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-N -1", "k=auto"},      {"-N", "k="}, {"-S", "seed="}, {"-I", "max-iterations="},
    {"-M", "min-deviation="}, {"-V", ""},   {"-O", ""},      {0},
};

const AditScheme adit_em_scheme = {
    .id = "em",
    .kind = ADIT_CLUSTER,
    .title = N_("EM mixture"),
    .family = N_("Mixtures"),
    .help = N_("Explains the rows as a mix of distributions, and gives each its probabilities."),
    .citation = "Dempster, Laird and Rubin 1977",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS | ADIT_STEPS_BLEND,
    .options = adit_em_options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.EM",
                                     "k=auto select=cross-validation max-k=10000 init=weka "
                                     "restarts=1 min-deviation=1e-6 max-iterations=100 seed=100",
                                     weka_flags},
                                    {0}},
    .memory = adit_mixture_memory,
    .fit = adit_em_fit,
    .restore = adit_mixture_restore,
};
