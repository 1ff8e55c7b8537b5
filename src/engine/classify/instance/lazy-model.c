#include "engine/classify/instance/lazy-model.h"

#include "engine/base/memory.h"
#include "engine/distance/neighbours/duplicates.h"

#include <string.h>

AditModel *adit_lazy_model_new(const AditModelClass *class, const AditSettings *settings,
                               const AditTable *training, const AditTable *rows, const AditJob *job,
                               GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditModel) model = adit_model_new(class, settings, training);
    AditLazyModel *self = (AditLazyModel *)model;
    if (!(self->points =
              adit_points_for_training(settings, rows, ADIT_MISSING_FARTHEST, &aside, error)) ||
        !(self->index = adit_index_new(self->points, &aside, error)) ||
        !(self->classes = adit_table_dense_column(rows, rows->class_column, error)))
        return NULL;
    return g_steal_pointer(&model);
}

void adit_lazy_model_clear(AditModel *model)
{
    AditLazyModel *self = (AditLazyModel *)model;
    g_clear_pointer(&self->index, adit_index_free);
    g_clear_pointer(&self->points, adit_points_free);
    g_clear_pointer(&self->classes, adit_column_unref);
}

double adit_lazy_model_memory(const AditSettings *settings, const AditTable *table)
{
    return adit_index_memory(table);
}

gboolean adit_lazy_run(const AditLazyModel *lazy, const AditTable *table, const AditReach *reach,
                       AditNeighbourFunc visit, gpointer context, const AditJob *job,
                       GError **error)
{
    if (table == lazy->points->table)
        return adit_index_run(lazy->index, lazy->points, reach, visit, context, job, error);
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) queries = adit_points_new(lazy->points->space, table, &aside, error);
    return queries && adit_index_run(lazy->index, queries, reach, visit, context, job, error);
}

gboolean adit_predict_distinct(AditPredictFunc predict, const AditModel *model,
                               const AditTable *table, double *predictions, const AditJob *job,
                               GError **error)
{
    g_autofree guint32 *places =
        adit_first_equal_rows(table, table->inputs, table->input_count, job, error);
    g_autofree guint32 *distinct = adit_new(guint32, table->rows, error);
    if (!places || !distinct)
        return FALSE;
    gsize count = 0;
    for (gsize row = 0; row < table->rows; row++) {
        distinct[count] = row;
        places[row] = places[row] == row ? count++ : places[places[row]];
    }
    if (count == table->rows)
        return predict(model, table, predictions, job, error);
    g_autoptr(AditTable) view = adit_table_view(table, distinct, count, error);
    if (!view || !predict(model, view, predictions, job, error))
        return FALSE;
    /* No row's place is after the row, so going backwards overwrites nothing that is needed. */
    const gsize outputs = model->outputs;
    for (gsize row = table->rows; row-- > 0;)
        memmove(predictions + row * outputs, predictions + places[row] * outputs,
                outputs * sizeof *predictions);
    return TRUE;
}

ADIT_VECTORISED gsize adit_next_at_most(const double *values, gsize begin, gsize count,
                                        double limit)
{
    for (; begin + ADIT_LANES <= count; begin += ADIT_LANES) {
        guint64 within = 0;
        for (guint64 lane = 0; lane < ADIT_LANES; lane++)
            within |= (guint64)(values[begin + lane] <= limit) << lane;
        if (within)
            return begin + __builtin_ctzll(within);
    }
    while (begin < count && !(values[begin] <= limit))
        begin++;
    return begin;
}

void adit_votes_to_shares(double *votes, guint count)
{
    double total = 0;
    for (guint c = 0; c < count; c++)
        total += votes[c];
    for (guint c = 0; total > 0 && c < count; c++)
        votes[c] /= total;
}

AditLabels *adit_input_names(const AditTable *table)
{
    AditLabels *names = adit_labels_new();
    for (guint i = 0; i < table->input_count; i++)
        adit_labels_add_distinct(names, table->attributes[table->inputs[i]]->name);
    return names;
}

gboolean adit_describe_stored_rows(const AditModel *model, AditReport *report, GError **error)
{
    adit_report_add_number(report, "stored", N_("Rows stored"), model->training->rows, ADIT_COUNT);
    return TRUE;
}
