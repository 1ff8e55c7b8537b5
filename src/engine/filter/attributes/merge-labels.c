#include "engine/base/memory.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/values/cell-text.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gint column = adit_settings_column(settings, "attribute", table, -1, error);
    if (column < 0)
        return NULL;
    const AditAttribute *source = table->attributes[column];
    const guint count = adit_labels_count(source->labels);
    g_autofree guint8 *listed =
        adit_listed_labels(source, adit_settings_text(settings, "labels"), error);
    g_autoptr(AditModel) model = adit_column_filter_new(settings, table, NULL);
    AditColumnRule *rule = adit_column_filter_rule(model, column);
    if (!listed || !(rule->numbers = adit_new(double, count, error)))
        return NULL;

    g_autoptr(GString) merged = g_string_new(adit_settings_text(settings, "to"));
    const gboolean unnamed = merged->len == 0;
    for (guint label = 0; unnamed && label < count; label++)
        if (listed[label])
            g_string_append_printf(merged, "%s%s", merged->len ? " + " : "",
                                   adit_labels_get(source->labels, label));
    g_autoptr(AditLabels) labels = adit_labels_new();
    for (guint label = 0; label < count; label++)
        rule->numbers[label] = adit_labels_add(
            labels, listed[label] ? merged->str : adit_labels_get(source->labels, label));
    rule->count = count;
    rule->map = adit_rule_look_up;
    adit_rule_set_type(rule, source, ADIT_NOMINAL, labels);
    return g_steal_pointer(&model);
}

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Whose labels change"), ADIT_OPTION_ATTRIBUTE,
     .types = ADIT_TYPE_BIT(ADIT_NOMINAL)},
    {"labels", N_("Labels"), N_("One to rename, or several parted by commas"), ADIT_OPTION_TEXT},
    {"to", N_("New label"), N_("If it exists, they join it; if empty, their names are joined"),
     ADIT_OPTION_TEXT},
    {0},
};

const AditScheme adit_merge_labels_scheme = {
    .id = "merge-labels",
    .kind = ADIT_FILTER,
    .title = N_("Merge or rename labels"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Gives one or several labels of a nominal attribute a new name."),
    .options = options,
    .example = "attribute=n0 labels=a,c",
    .fit = fit,
};
