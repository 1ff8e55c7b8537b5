#include "engine/filter/rows/row-filter.h"
#include "engine/table/selection.h"

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    g_autoptr(AditSelection) listed = adit_selection_parse(
        adit_settings_text(pick->settings, "rows"), pick->table->id_limit, error);
    const gboolean invert = adit_settings_boolean(pick->settings, "invert");
    for (gsize row = 0; listed && row < pick->table->rows; row++)
        if (adit_selection_has(listed, adit_table_id(pick->table, row)) != invert)
            pick->rows[pick->count++] = row;
    return listed != NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {
    ADIT_ROW_LIST_OPTION,
    ADIT_INVERT_ROWS_OPTION,
    {0},
};

const AditScheme adit_keep_rows_scheme = {
    .id = "keep-rows",
    .kind = ADIT_FILTER,
    .title = N_("Keep or remove rows"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps the selected or listed rows, or removes them."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .example = "rows=1-20",
    .fit = fit,
};
