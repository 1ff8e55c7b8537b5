#include "engine/base/memory.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/rows/row-filter.h"

#include <math.h>

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    const AditTable *table = pick->table;
    g_autoptr(GArray) columns = adit_compared_columns(pick, error);
    g_autofree guint8 *has_gap = adit_new(guint8, table->rows, error);
    if (!columns || !has_gap)
        return FALSE;
    for (guint i = 0; i < columns->len; i++) {
        const guint column = g_array_index(columns, guint, i);
        if (!adit_table_stored_column(table, column)->has_missing)
            continue;
        g_autoptr(AditColumn) values = adit_table_column(table, column, error);
        if (!values || !adit_job_check(pick->job, error))
            return FALSE;
        for (gsize entry = 0; entry < values->stored; entry++)
            has_gap[adit_column_row(values, entry)] |= isnan(values->values[entry]) != 0;
    }
    for (gsize row = 0; row < table->rows; row++)
        if (!has_gap[row])
            pick->rows[pick->count++] = row;
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {ADIT_ATTRIBUTES_OPTION(N_("All but the ignored"), 0), {0}};

const AditScheme adit_drop_missing_scheme = {
    .id = "drop-missing",
    .kind = ADIT_FILTER,
    .title = N_("Drop rows with missing values"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps only the rows that have a value for each attribute."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .fit = fit,
};
