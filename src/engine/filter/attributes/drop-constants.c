#include "engine/filter/attributes/column-filter.h"
#include "engine/table/statistics.h"

/* One value and some gaps is no constant: that is how a basket marks its items. */
static gboolean is_constant(const AditStatistics *statistics, gsize rows)
{
    return statistics->missing == rows ||
           (statistics->missing == 0 && statistics->minimum == statistics->maximum);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, table->inputs, table->input_count, job, error);
    if (!statistics)
        return NULL;
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < table->input_count; i++)
        if (is_constant(&statistics[i], table->rows))
            g_array_append_val(constants, table->inputs[i]);
    if (constants->len == table->columns)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("That would remove every attribute"));
    g_autoptr(GArray) kept = adit_other_columns(table, constants);
    return adit_column_filter_new(settings, table, kept);
}

const AditScheme adit_drop_constants_scheme = {
    .id = "drop-constants",
    .kind = ADIT_FILTER,
    .title = N_("Drop constant attributes"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Removes the inputs that are the same in every row, or missing in every row."),
    .traits = ADIT_LEARNS,
    .fit = fit,
};
