#include "engine/classify/tree/stump-search.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/tree/ranking.h"
#include "engine/scheme/scheme.h"

#include <string.h>

typedef struct {
    AditStumpFinder find;
    const AditStumpSearch *search;
    const AditSettings *settings;
    const guint32 *folds;
    double *predictions;
    const AditJob *job;
} Validation;

AditStumpSearch *adit_stump_search_new(const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditStumpSearch) search = g_new0(AditStumpSearch, 1);
    search->table = adit_table_ref(table);
    g_autoptr(AditColumn) targets = adit_table_column(table, table->class_column, error);
    if (!targets || !(search->targets = adit_column_copy_dense(targets, error)) ||
        !(search->rankings = adit_rank_inputs(table, NULL, job, error)))
        return NULL;
    search->origin = adit_table_class(table)->labels ? 0 : search->targets->values[0];
    for (gsize row = 0; row < table->rows; row++)
        search->targets->values[row] -= search->origin;
    return g_steal_pointer(&search);
}

void adit_stump_search_free(AditStumpSearch *search)
{
    adit_table_unref(search->table);
    g_clear_pointer(&search->targets, adit_column_unref);
    g_clear_pointer(&search->rankings, g_array_unref);
    g_free(search);
}

static void test_fold(const Validation *validation, const AditChunk *chunk)
{
    const AditTable *table = validation->search->table;
    const gboolean weighted = (validation->settings->scheme->traits & ADIT_USES_WEIGHTS) != 0;
    g_autofree double *weights = adit_new(double, table->rows, chunk->error);
    g_autofree guint32 *rows = adit_new(guint32, table->rows, chunk->error);
    if (!weights || !rows)
        return;
    gsize count = 0;
    double total = 0;
    for (gsize row = 0; row < table->rows; row++) {
        if (validation->folds[row] == chunk->begin)
            rows[count++] = row;
        else
            total += weights[row] = weighted ? adit_table_weight(table, row) : 1;
    }
    if (total == 0) {
        adit_set_error(chunk->error, ADIT_ERROR_DATA, _("A fold has no rows to learn from"));
        return;
    }
    g_autoptr(AditModel) model = validation->find(validation->search, validation->settings, weights,
                                                  validation->job, chunk->error);
    g_autoptr(AditTable) test = model ? adit_table_view(table, rows, count, chunk->error) : NULL;
    g_autofree double *predicted =
        test ? adit_model_predict(model, test, validation->job, chunk->error) : NULL;
    for (gsize i = 0; predicted && i < count; i++)
        memcpy(validation->predictions + (gsize)rows[i] * model->outputs,
               predicted + i * model->outputs, model->outputs * sizeof *predicted);
}

gboolean adit_stump_cross_validate(AditStumpFinder find, const AditSettings *settings,
                                   const AditTable *table, const guint32 *folds, guint fold_count,
                                   double *predictions, const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditStumpSearch) search = adit_stump_search_new(table, &aside, error);
    const Validation validation = {find, search, settings, folds, predictions, &aside};
    return search && adit_parallel_for(job, fold_count, 1, test_fold, &validation, error);
}

double adit_stump_memory(const AditSettings *settings, const AditTable *table)
{
    return 2 * adit_ranking_memory(table);
}
