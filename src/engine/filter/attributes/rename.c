#include "engine/filter/attributes/column-filter.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gint column = adit_settings_column(settings, "attribute", table, -1, error);
    const char *name = adit_settings_text(settings, "to");
    if (column < 0)
        return NULL;
    if (!*name)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Type the new name"));
    const gint namesake = adit_table_find(table, name);
    if (namesake >= 0 && namesake != column)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Another attribute is named “%s”"), name);
    AditModel *model = adit_column_filter_new(settings, table, NULL);
    AditColumnRule *rule = adit_column_filter_rule(model, column);
    rule->name = g_strdup(name);
    return model;
}

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Which attribute to rename"), ADIT_OPTION_ATTRIBUTE},
    {"to", N_("New name"), N_("No two attributes may have the same name"), ADIT_OPTION_TEXT},
    {0},
};

const AditScheme adit_rename_scheme = {
    .id = "rename",
    .kind = ADIT_FILTER,
    .title = N_("Rename attribute"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Gives an attribute another name."),
    .options = options,
    .example = "attribute=x0 to=length",
    .fit = fit,
};
