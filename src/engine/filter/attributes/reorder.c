#include "engine/filter/attributes/column-filter.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(GArray) moved = adit_filter_columns(settings, table, job, error);
    if (!moved)
        return NULL;
    g_autoptr(GArray) order = adit_other_columns(table, moved);
    const gsize position = adit_settings_is_auto(settings, "position")
                               ? order->len
                               : (gsize)adit_settings_integer(settings, "position") - 1;
    g_array_insert_vals(order, MIN(position, order->len), moved->data, moved->len);
    return adit_column_filter_new(settings, table, order);
}

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(NULL, 0),
    {"position", N_("Move to position"), N_("Where the first of them goes; the others follow it"),
     ADIT_OPTION_INTEGER, "1", 1, G_MAXINT32, .automatic = N_("Last")},
    {0},
};

const AditScheme adit_reorder_scheme = {
    .id = "reorder",
    .kind = ADIT_FILTER,
    .title = N_("Reorder attributes"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Moves attributes to another place in the table."),
    .options = options,
    .example = "attributes=n1,x1",
    .fit = fit,
};
