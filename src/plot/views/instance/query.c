#include "plot/views/instance/query.h"

#include "engine/filter/values/cell-text.h"
#include "engine/table/builder.h"

#include <string.h>

static gssize find_row(const AditTable *table, const AditSettings *settings, GError **error)
{
    const gboolean any = adit_settings_is_auto(settings, "row");
    const guint32 number = any ? 1 : adit_settings_integer(settings, "row");
    for (gsize row = 0; row < table->rows; row++)
        if (any || adit_table_id(table, row) == number - 1)
            return row;
    adit_set_error(error, ADIT_ERROR_USAGE, _("There is no row %u"), number);
    return -1;
}

/* Names and labels may both hold a colon, so each colon is tried as the one between them. */
static gboolean read_change(const AditTable *table, const char *change, double *values,
                            GError **error)
{
    for (const char *colon = strchr(change, ':'); colon; colon = strchr(colon + 1, ':')) {
        g_autofree char *name = g_strndup(change, colon - change);
        const gint column = adit_table_find(table, name);
        if (column >= 0)
            return adit_cell_parse(table->attributes[column], colon + 1, &values[column], error);
    }
    return adit_fail(error, ADIT_ERROR_USAGE,
                     _("“%s” is not an attribute’s name, a colon and a value"), change);
}

AditTable *adit_query_row(const AditTable *table, const AditSettings *settings, GError **error)
{
    const gssize row = find_row(table, settings, error);
    g_autoptr(AditTable) view = row >= 0 ? adit_table_view(table, &(guint32){row}, 1, error) : NULL;
    g_auto(GStrv) changes = adit_list_split(adit_settings_text(settings, "values"));
    if (!view || !changes[0])
        return g_steal_pointer(&view);
    g_autofree double *values = g_new(double, table->columns);
    for (guint column = 0; column < table->columns; column++)
        values[column] =
            (gint)column == table->class_column ? (double)NAN : adit_table_value(view, 0, column);
    for (char **change = changes; *change; change++)
        if (!read_change(table, *change, values, error))
            return NULL;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(view);
    for (guint column = 0; column < table->columns; column++)
        if (!adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]),
                                    adit_column_new_from(&values[column], 1, error)))
            return NULL;
    return adit_table_builder_finish(builder);
}

void adit_query_set_value(AditSettings *settings, const AditAttribute *attribute, double value)
{
    g_auto(GStrv) changes = adit_list_split(adit_settings_text(settings, "values"));
    g_autofree char *prefix = g_strconcat(attribute->name, ":", NULL);
    g_autofree char *text = adit_cell_to_text(attribute, value);
    g_autofree char *latest = g_strconcat(prefix, text, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **change = changes; *change; change++)
        if (!g_str_has_prefix(*change, prefix))
            adit_list_append(list, *change);
    adit_list_append(list, latest);
    adit_settings_set(settings, "values", list->str, NULL);
}
