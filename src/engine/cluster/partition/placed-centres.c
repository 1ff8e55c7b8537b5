#include "engine/cluster/partition/placed-centres.h"

#include "engine/base/memory.h"
#include "engine/filter/values/cell-text.h"

#include <math.h>
#include <string.h>

/* The input whose name and a colon begin @item, or -1. */
static gint named_input(const AditTable *table, const char *item)
{
    for (guint d = 0; d < table->input_count; d++) {
        const char *name = table->attributes[table->inputs[d]]->name;
        if (g_str_has_prefix(item, name) && item[strlen(name)] == ':')
            return d;
    }
    return -1;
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
        const gint named = named_input(table, items[i]);
        if (named < 0 && !complete)
            return adit_fail(error, ADIT_ERROR_USAGE,
                             _("The centre “%s” needs a value for each input (%u), or named "
                               "values such as %s:1"),
                             text, points->dimensions, table->attributes[table->inputs[0]]->name);
        const guint d = named < 0 ? i : (guint)named;
        const AditAttribute *attribute = table->attributes[table->inputs[d]];
        char *value = items[i] + (named < 0 ? 0 : strlen(attribute->name) + 1);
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
    if (centres && (*count == 0 || *count > points->count))
        return adit_fail_null(error, ADIT_ERROR_USAGE,
                              _("There must be at least one centre, and no more than there are "
                                "rows"));
    return g_steal_pointer(&centres);
}
