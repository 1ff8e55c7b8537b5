#include "engine/classify/bayes/counting.h"

#include "engine/base/memory.h"
#include "engine/catalog.h"

#include <math.h>

guint32 *adit_class_codes(const AditTable *table, GError **error)
{
    g_autoptr(AditColumn) column = adit_table_dense_column(table, table->class_column, error);
    guint32 *codes = column ? adit_new(guint32, table->rows, error) : NULL;
    for (gsize row = 0; codes && row < table->rows; row++)
        codes[row] = (guint32)column->values[row];
    return codes;
}

double *adit_cell_weights(const AditTable *table, const guint32 *cells, gsize cell_count,
                          GError **error)
{
    double *weights = adit_new(double, cell_count, error);
    for (gsize row = 0; weights && row < table->rows; row++)
        weights[cells[row]] += adit_table_weight(table, row);
    return weights;
}

void adit_posterior(const double *log_scores, guint count, double *probabilities)
{
    double best = -HUGE_VAL;
    for (guint c = 0; c < count; c++)
        best = log_scores[c] > best ? log_scores[c] : best;
    double total = 0;
    for (guint c = 0; c < count; c++) {
        /* Subnormal results are slow, and no use. */
        const double gap = log_scores[c] - best;
        total += probabilities[c] = gap > -700 ? exp(gap) : 0;
    }
    for (guint c = 0; total > 0 && c < count; c++)
        probabilities[c] /= total;
}

AditModel *adit_fit_inner_filter(const char *scheme, AditTable **table, const AditJob *job,
                                 GError **error)
{
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    g_autoptr(AditSettings) settings = adit_catalog_parse(scheme, error);
    g_autoptr(AditModel) filter = settings ? adit_fit(settings, *table, &quiet, error) : NULL;
    AditTable *output = filter ? adit_apply_inner_filter(filter, *table, job, error) : NULL;
    if (!output)
        return NULL;
    adit_table_unref(*table);
    *table = output;
    return g_steal_pointer(&filter);
}

AditTable *adit_apply_inner_filter(const AditModel *filter, const AditTable *table,
                                   const AditJob *job, GError **error)
{
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    return filter ? adit_model_apply(filter, table, &quiet, error) : adit_table_ref(table);
}

gboolean adit_has_numeric_input(const AditTable *table)
{
    for (guint i = 0; i < table->input_count; i++)
        if (adit_attribute_is_numeric(table->attributes[table->inputs[i]]))
            return TRUE;
    return FALSE;
}
