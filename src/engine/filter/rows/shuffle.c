#include "engine/filter/rows/row-filter.h"

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    for (; pick->count < pick->table->rows; pick->count++)
        pick->rows[pick->count] = pick->count;
    adit_random_shuffle(&pick->random, pick->rows, pick->count);
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {ADIT_SEED_OPTION, {0}};

const AditScheme adit_shuffle_scheme = {
    .id = "shuffle",
    .kind = ADIT_FILTER,
    .title = N_("Shuffle"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Puts the rows in a random order."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .fit = fit,
};
