#include "engine/filter/values/rescale.h"
#include "engine/table/statistics.h"

static gboolean learn(const AditModel *model, gconstpointer shared, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    g_autofree AditStatistics *moments =
        adit_statistics_new(model->training, &rule->source, 1, job, error);
    if (!moments)
        return FALSE;
    const double origin = adit_settings_boolean(model->settings, "centre") ? moments->mean : 0;
    /* Weights that sum to 1 or less leave no degrees of freedom. */
    const double deviation = moments->weight > 1 ? moments->deviation : moments->spread;
    adit_rule_rescale(rule, model->training->attributes[rule->source],
                      (AditRescaling){origin, deviation / 2, 1, 0});
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_column_filter_fit(settings, table, learn, NULL, job, error);
}

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(N_("All numeric inputs"), ADIT_NUMERIC_TYPES),
    {"centre", N_("Subtract the mean"), N_("Without it 0 stays 0, and sparse data stays sparse"),
     ADIT_OPTION_BOOLEAN, "true"},
    {0},
};

const AditScheme adit_standardize_scheme = {
    .id = "standardize",
    .kind = ADIT_FILTER,
    .title = N_("Standardize"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Gives each numeric attribute a mean of 0 and a standard deviation of 1."),
    .traits = ADIT_LEARNS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.Standardize"}, {0}},
    .fit = fit,
};
