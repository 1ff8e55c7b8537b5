#include "engine/filter/attributes/column-filter.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(GArray) named = adit_filter_columns(settings, table, job, error);
    if (!named)
        return NULL;
    g_autoptr(GArray) others = adit_other_columns(table, named);
    g_autoptr(GArray) kept = adit_settings_boolean(settings, "invert")
                                 ? adit_other_columns(table, others)
                                 : g_array_ref(others);
    if (kept->len == 0)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("That would remove every attribute"));
    return adit_column_filter_new(settings, table, kept);
}

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(NULL, 0),
    {"invert", N_("Keep them instead"), N_("Removes all the other attributes"), ADIT_OPTION_BOOLEAN,
     "false"},
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-R", "attributes="}, {"-V", "invert=true"}, {0}};

const AditScheme adit_remove_scheme = {
    .id = "remove",
    .kind = ADIT_FILTER,
    .title = N_("Remove attributes"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Takes attributes out of the data."),
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.Remove", NULL, weka_flags},
                                {0}},
    .example = "attributes=x0,n1",
    .fit = fit,
};
