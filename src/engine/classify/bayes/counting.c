#include "engine/classify/bayes/counting.h"

#include "engine/base/memory.h"
#include "engine/filter/values/discretize.h"
#include "engine/math/elementary.h"

#include <math.h>

enum {
    MOST_BYTES_FOR_FOLDS = 1 << 29,
};

const AditChoice adit_smoothing_choices[] = {
    {"laplace", N_("Laplace")},
    {"m-estimate", N_("m-estimate")},
    {0},
};

guint32 *adit_class_codes(const AditTable *table, GError **error)
{
    g_autoptr(AditColumn) column = adit_table_dense_column(table, table->class_column, error);
    guint32 *codes = column ? adit_new(guint32, table->rows, error) : NULL;
    for (gsize row = 0; codes && row < table->rows; row++)
        codes[row] = (guint32)column->values[row];
    return codes;
}

ADIT_VECTORISED void adit_posterior(const double *log_scores, guint count, double *probabilities)
{
    double best = -HUGE_VAL;
    for (guint c = 0; c < count; c++)
        best = log_scores[c] > best ? log_scores[c] : best;
    ADIT_SIMD for (guint c = 0; c < count; c++) probabilities[c] = adit_exp(log_scores[c] - best);
    double total = 0;
    for (guint c = 0; c < count; c++)
        total += probabilities[c];
    for (guint c = 0; total > 0 && c < count; c++)
        probabilities[c] /= total;
}

GPtrArray *adit_gather_columns(const AditTable *table, const guint *columns, guint count,
                               const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) gathered = g_ptr_array_new_full(count, (GDestroyNotify)adit_column_unref);
    for (guint i = 0; i < count; i++) {
        AditColumn *column =
            adit_job_check(job, error) ? adit_table_column(table, columns[i], error) : NULL;
        if (!column)
            return NULL;
        g_ptr_array_add(gathered, column);
    }
    return g_steal_pointer(&gathered);
}

gboolean adit_has_numeric_input(const AditTable *table)
{
    for (guint i = 0; i < table->input_count; i++)
        if (adit_attribute_is_numeric(table->attributes[table->inputs[i]]))
            return TRUE;
    return FALSE;
}

AditTable *adit_discretize_inputs(const AditTable *table, AditModel **discretizer,
                                  const AditJob *job, GError **error)
{
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    if (adit_has_numeric_input(table) &&
        !(*discretizer = adit_discretize_mdl(table, &quiet, error)))
        return NULL;
    return adit_discretized(*discretizer, table, &quiet, error);
}

AditTable *adit_discretized(const AditModel *discretizer, const AditTable *table,
                            const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    return discretizer ? adit_model_apply(discretizer, table, &aside, error)
                       : adit_table_ref(table);
}

gboolean adit_can_hold_folds(double bytes, guint fold_count, const AditJob *job)
{
    return bytes * fold_count <= MIN(job->memory_budget / 2, MOST_BYTES_FOR_FOLDS);
}
