#include "engine/filter/rows/cell-filter.h"
#include "engine/filter/values/cell-text.h"

static AditAttribute *with_label(const AditAttribute *attribute, const char *text)
{
    AditAttribute *copy = adit_attribute_copy(attribute);
    adit_labels_unref(copy->labels);
    copy->labels = adit_labels_new();
    for (guint label = 0; label < adit_labels_count(attribute->labels); label++)
        adit_labels_add(copy->labels, adit_labels_get(attribute->labels, label));
    adit_labels_add(copy->labels, text);
    return copy;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gint column = adit_settings_column(settings, "attribute", table, -1, error);
    if (column < 0)
        return NULL;
    const char *text = adit_settings_text(settings, "value");
    AditCellEdit edit = {adit_settings_integer(settings, "row") - 1};
    if (edit.id >= table->id_limit)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("There is no row %u"), edit.id + 1);
    const AditAttribute *source = table->attributes[column];
    const gboolean new_label = source->labels && !adit_cell_parse(source, text, &edit.value, NULL);
    g_autoptr(AditAttribute) attribute =
        new_label ? with_label(source, text) : adit_attribute_ref(source);
    if (!adit_cell_parse(attribute, text, &edit.value, error))
        return NULL;
    if (new_label && source->type == ADIT_NOMINAL)
        adit_job_warn(job, _("“%s” is a new label of “%s”"), text, source->name);
    GArray *edits = g_array_new(FALSE, FALSE, sizeof edit);
    g_array_append_val(edits, edit);
    return adit_cell_filter_new(settings, table, column, FALSE, g_steal_pointer(&attribute), edits);
}

static const AditOption options[] = {
    {"row", N_("Row"), N_("By its number in the file"), ADIT_OPTION_INTEGER, "1", 1, G_MAXINT32},
    {"attribute", N_("Attribute"), N_("The column of the cell"), ADIT_OPTION_ATTRIBUTE},
    {"value", N_("Value"), N_("Leave it empty for a missing value"), ADIT_OPTION_TEXT},
    {0},
};

const AditScheme adit_edit_cell_scheme = {
    .id = "edit-cell",
    .kind = ADIT_FILTER,
    .title = N_("Edit cell"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Changes one value."),
    .traits = ADIT_EDITS_ROWS | ADIT_UNLISTED,
    .options = options,
    .example = "row=8 attribute=x1 value=2.5",
    .fit = fit,
};
