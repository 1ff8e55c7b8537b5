#include "engine/filter/values/rescale.h"
#include "engine/table/statistics.h"

#include <math.h>

static gboolean learn(const AditModel *model, gconstpointer shared, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    g_autofree AditStatistics *extent =
        adit_statistics_new(model->training, &rule->source, 1, job, error);
    if (!extent)
        return FALSE;
    AditRescaling rescaling = {extent->minimum, extent->maximum / 2 - extent->minimum / 2,
                               adit_settings_real(model->settings, "span"),
                               adit_settings_real(model->settings, "low")};
    if (adit_settings_is(model->settings, "method", "magnitude"))
        rescaling = (AditRescaling){0, fmax(-extent->minimum, extent->maximum) / 2, 1, 0};
    adit_rule_rescale(rule, model->training->attributes[rule->source], rescaling);
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_column_filter_fit(settings, table, learn, NULL, job, error);
}

static const AditChoice methods[] = {
    {"range", N_("By range")},
    {"magnitude", N_("By largest magnitude")},
    {0},
};

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(N_("All numeric inputs"), ADIT_NUMERIC_TYPES),
    {"method", N_("Method"), N_("Dividing by the largest magnitude leaves 0 as it is"),
     ADIT_OPTION_CHOICE, "range", .choices = methods},
    {"low", N_("Lowest value"), N_("What the minimum becomes"), ADIT_OPTION_REAL, "0", -1e9, 1e9, 1,
     .only_when = "method=range", .advanced = TRUE},
    {"span", N_("Span"), N_("How far above that the maximum lies"), ADIT_OPTION_REAL, "1", 0, 1e9,
     1, .only_when = "method=range", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-S", "span="}, {"-T", "low="}, {0}};

const AditScheme adit_normalize_scheme = {
    .id = "normalize",
    .kind = ADIT_FILTER,
    .title = N_("Normalize"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Rescales each numeric attribute to run from 0 to 1."),
    .traits = ADIT_LEARNS,
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.Normalize", NULL, weka_flags},
                                {0}},
    .fit = fit,
};
