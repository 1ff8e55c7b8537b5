#include "plot/views/common/choices.h"

#include "engine/table/builder.h"
#include "plot/views/common/best-axes.h"
#include "plot/views/common/texts.h"

gboolean adit_choose_colour(const AditScene *scene, const AditSettings *settings,
                            AditChannel *colour, GError **error)
{
    const AditTable *table = scene->table;
    const AditSection *assignments = adit_scene_section(scene, "assignments");
    *colour = (AditChannel){0};
    if (!adit_settings_is_auto(settings, "colour")) {
        const gint column = adit_settings_column(settings, "colour", table, -1, error);
        *colour = (AditChannel){table, column};
        return column >= 0;
    }
    if (assignments)
        colour->table = assignments->table;
    else if (table->class_column >= 0 &&
             adit_option_suits(adit_settings_option(settings, "colour"), adit_table_class(table)))
        *colour = (AditChannel){table, table->class_column};
    return TRUE;
}

static int by_position(gconstpointer left, gconstpointer right)
{
    return (*(const guint *)left > *(const guint *)right) -
           (*(const guint *)left < *(const guint *)right);
}

GArray *adit_choose_attributes(const AditScene *scene, const AditSettings *settings,
                               AditChannel colour, guint usual, guint limit, char **note,
                               const AditJob *job, GError **error)
{
    g_autoptr(GArray) columns = adit_settings_columns(settings, "attributes", scene->table, error);
    if (!columns)
        return NULL;
    const guint count = columns->len;
    if (count == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("There are no attributes to show"));
    if (!adit_settings_is_auto(settings, "attributes") && count > limit)
        return adit_fail_null(error, ADIT_ERROR_LIMIT, _("This plot shows at most %u attributes"),
                              limit);
    if (!adit_settings_is_auto(settings, "attributes") || count <= usual)
        return g_steal_pointer(&columns);
    if (colour.table &&
        !adit_rank_columns(scene->table, columns, colour.table, colour.column, job, error))
        return NULL;
    g_array_set_size(columns, usual);
    g_array_sort(columns, by_position);
    adit_note_append(
        note, colour.table
                  ? g_strdup_printf(_("Showing the %u of %s attributes that separate “%s” best."),
                                    usual, adit_count_shown(count).text,
                                    adit_attribute_title(adit_channel_attribute(colour)))
                  : g_strdup_printf(_("Showing the first %u of %s attributes."), usual,
                                    adit_count_shown(count).text));
    return g_steal_pointer(&columns);
}

gboolean adit_scene_has_inputs(const AditScene *scene, guint types, guint count)
{
    const AditTable *table = scene->table;
    for (guint i = 0; i < table->input_count && count > 0; i++)
        count -= (ADIT_TYPE_BIT(table->attributes[table->inputs[i]]->type) & types) != 0;
    return count == 0;
}

AditTable *adit_table_with_groups(const AditTable *table, AditChannel colour, gint *column,
                                  GError **error)
{
    const guint groups = adit_channel_groups(colour);
    *column = groups > 0 && groups <= ADIT_MOST_COLOURS ? (gint)colour.column : -1;
    if (*column < 0 || colour.table == table)
        return adit_table_ref(table);
    *column += table->columns;
    return adit_table_beside(table, colour.table, error);
}

char *adit_scatter_change(const char *x, const char *y)
{
    g_autofree char *quoted_x = g_shell_quote(x);
    g_autofree char *quoted_y = g_shell_quote(y);
    return g_strdup_printf("scatter axes=attributes x=%s y=%s", quoted_x, quoted_y);
}
