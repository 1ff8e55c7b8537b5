#include "engine/distance/neighbours/duplicates.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/rows/row-filter.h"

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    g_autoptr(GArray) columns = adit_compared_columns(pick, error);
    g_autofree guint32 *firsts =
        columns ? adit_first_equal_rows(pick->table, (const guint *)columns->data, columns->len,
                                        pick->job, error)
                : NULL;
    for (gsize row = 0; firsts && row < pick->table->rows; row++)
        if (firsts[row] == row)
            pick->rows[pick->count++] = row;
    return firsts != NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {ADIT_ATTRIBUTES_OPTION(N_("All but the ignored"), 0), {0}};

const AditScheme adit_drop_duplicates_scheme = {
    .id = "drop-duplicates",
    .kind = ADIT_FILTER,
    .title = N_("Drop duplicate rows"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps only the first of the rows that have the same values."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .fit = fit,
};
