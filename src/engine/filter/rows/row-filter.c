#include "engine/filter/rows/row-filter.h"

#include "engine/base/memory.h"

typedef struct {
    AditModel model;
    AditPickRows pick;
    AditRandom random;
} RowFilter;

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const RowFilter *self = (const RowFilter *)model;
    g_autofree guint32 *rows = adit_new(guint32, table->rows, error);
    AditRowPick pick = {model->settings, table, job, self->random, rows};
    if (!rows || !self->pick(&pick, error))
        return NULL;
    if (pick.count == 0 && table->rows > 0)
        adit_job_warn(job, _("No rows are left"));
    return adit_table_view(table, rows, pick.count, error);
}

AditRandom adit_filter_random(const AditSettings *settings, const AditJob *job)
{
    return adit_random_stream(adit_settings_seed(settings, job), g_str_hash(settings->id));
}

AditModel *adit_row_filter_new(const AditSettings *settings, const AditTable *table,
                               AditPickRows pick, const AditJob *job)
{
    static const AditModelClass class = {sizeof(RowFilter), .apply = apply};
    RowFilter *self = (RowFilter *)adit_model_new(&class, settings, table);
    self->pick = pick;
    if (adit_settings_option(settings, "seed"))
        self->random = adit_filter_random(settings, job);
    return &self->model;
}

GArray *adit_compared_columns(const AditRowPick *pick, GError **error)
{
    if (!adit_settings_is_auto(pick->settings, "attributes"))
        return adit_settings_columns(pick->settings, "attributes", pick->table, error);
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; column < pick->table->columns; column++)
        if (pick->table->attributes[column]->role != ADIT_ROLE_IGNORED)
            g_array_append_val(columns, column);
    return columns;
}
