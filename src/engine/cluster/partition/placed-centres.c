#include "engine/cluster/partition/placed-centres.h"

#include "engine/base/memory.h"
#include "engine/filter/values/cell-text.h"

#include <math.h>
#include <string.h>

/* The column whose name and a colon begin @item, or -1. */
static gint named_column(const AditTable *table, const char *item)
{
    g_autofree char *name = g_strdup(item);
    for (char *colon; (colon = strrchr(name, ':'));) {
        *colon = '\0';
        const gint column = adit_table_find(table, name + strspn(name, " "));
        if (column >= 0)
            return column;
    }
    return -1;
}

/* The column's place among the inputs; their count if it is none. */
static guint input_of(const AditTable *table, guint column)
{
    guint d = 0;
    while (d < table->input_count && table->inputs[d] != column)
        d++;
    return d;
}

static gboolean parse_centre(const char *text, const AditPoints *points, double *centre,
                             GError **error)
{
    const AditTable *table = points->table;
    g_auto(GStrv) items = adit_list_split(text);
    const gboolean complete = g_strv_length(items) == points->dimensions;
    for (guint d = 0; d < points->dimensions; d++)
        centre[d] = NAN;
    for (guint i = 0; items[i]; i++) {
        const gint named = named_column(table, items[i]);
        if (named < 0 && !complete)
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("The centre “%s” needs a value for each input (%u), or named "
                               "values such as %s:1"),
                             text, points->dimensions, table->attributes[table->inputs[0]]->name);
        const guint d = named < 0 ? i : input_of(table, named);
        if (d == points->dimensions)
            continue;
        const AditAttribute *attribute = table->attributes[table->inputs[d]];
        char *value =
            items[i] + (named < 0 ? 0 : strspn(items[i], " ") + strlen(attribute->name) + 1);
        if (!adit_cell_parse(attribute, g_strstrip(value), &centre[d], error))
            return FALSE;
    }
    for (guint d = 0; d < points->dimensions; d++) {
        adit_space_encode(points->space, d, &centre[d], 1, &centre[d]);
        if (!(fabs(centre[d]) < 1e140))
            return adit_fail(error, ADIT_ERROR_USAGE, _("The centre “%s” is too far from the data"),
                             text);
    }
    adit_space_finish_point(points->space, centre, 1);
    return TRUE;
}

double *adit_parse_centres(const char *text, const AditPoints *points, guint *count, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?<!\\\\);", text, 0, 0);
    g_autofree double *centres =
        adit_new(double, ((gsize)g_strv_length(parts) * points->dimensions), error);
    *count = 0;
    for (char **part = parts; centres && *part; part++)
        if (*g_strstrip(*part) &&
            !parse_centre(*part, points, centres + (gsize)(*count)++ * points->dimensions, error))
            return NULL;
    if (centres && *count == 0)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("There must be at least one centre"));
    return g_steal_pointer(&centres);
}

void adit_append_centre(GString *text, const AditTable *header, const double *values)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint column = 0; column < header->columns; column++) {
        const AditAttribute *attribute = header->attributes[column];
        g_autofree char *value = adit_cell_to_text(attribute, values[column]);
        g_autofree char *item = g_strconcat(attribute->name, ":", value, NULL);
        adit_list_append(list, item);
    }
    g_string_replace(list, ";", "\\;", 0);
    g_string_append_printf(text, "%s%s", text->len ? "; " : "", list->str);
}
