#include "engine/filter/attributes/column-filter.h"

static gboolean learn(const AditModel *model, gconstpointer shared, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    const AditAttribute *source = model->training->attributes[rule->source];
    g_autoptr(AditLabels) labels = adit_labels_new();
    for (guint label = 0; label < adit_labels_count(source->labels); label++)
        adit_labels_add(labels, adit_labels_get(source->labels, label));
    adit_rule_set_filling(rule,
                          adit_labels_add(labels, adit_settings_text(model->settings, "label")));
    adit_rule_set_type(rule, source, ADIT_NOMINAL, labels);
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_column_filter_fit(settings, table, learn, NULL, job, error);
}

static const AditOption options[] = {
    {"label", N_("Label"), N_("What a gap becomes"), ADIT_OPTION_TEXT, "absent"},
    ADIT_ATTRIBUTES_OPTION(N_("All inputs"), ADIT_TYPE_BIT(ADIT_NOMINAL)),
    {0},
};

const AditScheme adit_label_missing_scheme = {
    .id = "label-missing",
    .kind = ADIT_FILTER,
    .title = N_("Missing as a label"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Gives the gaps of nominal attributes a label of their own."),
    .options = options,
    .fit = fit,
};
