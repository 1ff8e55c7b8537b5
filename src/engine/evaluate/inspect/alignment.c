#include "engine/evaluate/inspect/alignment.h"

#include "engine/base/memory.h"
#include "engine/evaluate/clusters/agreement.h"

#include <math.h>

enum {
    MOST_CELLS = 4000000,
};

void adit_alignment_clear(AditAlignment *alignment)
{
    g_clear_pointer(&alignment->clusters, g_free);
    g_clear_pointer(&alignment->differs, g_free);
}

gint32 *adit_clusters_by_id(const AditRun *run, const AditTable *rows, GError **error)
{
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    g_autofree gint32 *by_id = adit_new(gint32, MAX(rows->id_limit, assignments->id_limit), error);
    gint32 *clusters = by_id ? adit_new(gint32, rows->rows, error) : NULL;
    for (gsize row = 0; clusters && row < assignments->rows; row++) {
        const double cluster = adit_table_value(assignments, row, 0);
        by_id[adit_table_id(assignments, row)] =
            1 + (gint32)(isnan(cluster) ? run->model->outputs : cluster);
    }
    for (gsize row = 0; clusters && row < rows->rows; row++)
        clusters[row] = by_id[adit_table_id(rows, row)] - 1;
    return clusters;
}

/* The new number of each of the other's @k clusters, and then of noise. @counts have both too. */
static gint32 *renumber(AditContingency counts, guint *k, GError **error)
{
    const AditContingency sizes = {NULL, counts.rows - 1, counts.columns - 1};
    g_autofree double *without_noise = adit_new(double, (sizes.rows * sizes.columns), error);
    for (gsize i = 0; without_noise && i < sizes.rows * sizes.columns; i++)
        without_noise[i] = counts.counts[i / sizes.columns * counts.columns + i % sizes.columns];
    g_autofree gint32 *numbers =
        without_noise
            ? adit_match_groups((AditContingency){without_noise, sizes.rows, sizes.columns}, error)
            : NULL;
    if (!numbers || !adit_resize(numbers, counts.rows, error))
        return NULL;
    *k = sizes.columns;
    for (gsize cluster = 0; cluster < sizes.rows; cluster++)
        if (numbers[cluster] < 0)
            numbers[cluster] = (*k)++;
    numbers[sizes.rows] = ADIT_NOISE;
    return g_steal_pointer(&numbers);
}

gboolean adit_align_clusterings(const AditRun *reference, const AditRun *other,
                                AditAlignment *alignment, GError **error)
{
    const AditTable *rows = reference->data;
    const gsize down = other->model->outputs + 1;
    const gsize across = reference->model->outputs + 1;
    if (down * across > MOST_CELLS)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("These runs have too many clusters to compare"));
    g_autofree gint32 *own = adit_clusters_by_id(reference, rows, error);
    g_autofree double *cells = adit_new(double, (down * across), error);
    gint32 *clusters = alignment->clusters = adit_clusters_by_id(other, rows, error);
    alignment->differs = adit_new(gboolean, rows->rows, error);
    if (!own || !cells || !clusters || !alignment->differs)
        return FALSE;
    for (gsize row = 0; row < rows->rows; row++)
        if (clusters[row] != ADIT_ROW_ABSENT)
            cells[clusters[row] * across + own[row]]++;
    const AditContingency counts = {cells, down, across};
    g_autofree gint32 *numbers = renumber(counts, &alignment->k, error);
    AditAgreement agreement;
    if (!numbers || !adit_measure_agreement(counts, &agreement, error))
        return FALSE;
    alignment->adjusted_rand = agreement.adjusted_rand;
    for (gsize row = 0; row < rows->rows; row++) {
        const gboolean shared = clusters[row] != ADIT_ROW_ABSENT;
        clusters[row] = shared ? numbers[clusters[row]] : ADIT_NOISE;
        alignment->differs[row] =
            shared && clusters[row] != (own[row] == (gint32)across - 1 ? ADIT_NOISE : own[row]);
        alignment->shared += shared;
        alignment->differing += alignment->differs[row];
    }
    return TRUE;
}
