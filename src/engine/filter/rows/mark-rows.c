#include "engine/filter/rows/cell-filter.h"
#include "engine/table/selection.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const char *name = adit_settings_text(settings, "name");
    if (!*name)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Type the new name"));
    g_autoptr(AditSelection) marked =
        adit_selection_parse(adit_settings_text(settings, "rows"), table->id_limit, error);
    if (!marked)
        return NULL;
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(AditCellEdit));
    for (gsize id = 0; id < table->id_limit; id++)
        if (adit_selection_has(marked, id))
            g_array_append_vals(edits, &(AditCellEdit){id, 1}, 1);

    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint column = 0; column < table->columns; column++)
        adit_labels_add(names, table->attributes[column]->name);
    g_autoptr(AditLabels) labels = adit_labels_new_from((const char *const[]){"no", "yes", NULL});
    AditAttribute *attribute = adit_attribute_new(
        adit_labels_get(names, adit_labels_add_distinct(names, name)), ADIT_NOMINAL, labels);
    /* Schemes should not learn from the mark unless the user says so. */
    attribute->role = ADIT_ROLE_IGNORED;
    /* In a saved file, the last column is taken for the class. */
    const gboolean class_is_last = table->class_column + 1 == (gint)table->columns;
    return adit_cell_filter_new(settings, table, table->columns - class_is_last, TRUE, attribute,
                                edits);
}

static const AditOption options[] = {
    ADIT_ROW_LIST_OPTION,
    {"name", N_("Name"), N_("Of the new attribute, which starts as ignored"), ADIT_OPTION_TEXT,
     "selected"},
    {0},
};

const AditScheme adit_mark_rows_scheme = {
    .id = "mark-rows",
    .kind = ADIT_FILTER,
    .title = N_("Mark rows"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Adds a nominal attribute that says whether a row is among the selected or listed."),
    .traits = ADIT_EDITS_ROWS | ADIT_ONLY_ANNOTATES,
    .options = options,
    .example = "rows=1-20",
    .fit = fit,
};
