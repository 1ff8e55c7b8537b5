#include "engine/classify/tree/ranking.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"

#include <math.h>
#include <string.h>

enum {
    VALUES_BETWEEN_CHECKS = 256,
};

typedef struct {
    const AditTable *table;
    const gboolean *skipped;
    AditRanking *rankings;
} Sorting;

static void clear_ranking(AditRanking *ranking)
{
    g_free(ranking->entries);
    g_free(ranking->values);
}

static void rank_zeros(AditRanking *ranking)
{
    ranking->zero_rank = ranking->ranks;
    ranking->values[ranking->ranks++] = 0;
}

static gboolean rank_column(const AditColumn *column, AditRanking *ranking, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(column->values, column->stored, error);
    ranking->entries = adit_new(AditRanked, column->stored, error);
    ranking->values = adit_new(double, column->stored + 1, error);
    if (!order || !ranking->entries || !ranking->values)
        return FALSE;
    ranking->zero_rank = ADIT_NO_RANK;
    for (gsize i = 0; i < column->stored; i++) {
        const double value = column->values[order[i]];
        if (column->sparse && value == 0)
            continue;
        if (column->sparse && value > 0 && ranking->zero_rank == ADIT_NO_RANK)
            rank_zeros(ranking);
        if (!isnan(value) && (ranking->ranks == 0 || value != ranking->values[ranking->ranks - 1]))
            ranking->values[ranking->ranks++] = value;
        ranking->entries[ranking->count++] = (AditRanked){
            isnan(value) ? ADIT_NO_RANK : ranking->ranks - 1, adit_column_row(column, order[i])};
    }
    if (column->sparse && ranking->zero_rank == ADIT_NO_RANK)
        rank_zeros(ranking);
    return adit_resize(ranking->values, ranking->ranks, error);
}

static void rank_columns(const Sorting *sorting, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end; i++) {
        if (sorting->skipped && sorting->skipped[i])
            continue;
        g_autoptr(AditColumn) column =
            adit_table_column(sorting->table, sorting->table->inputs[i], chunk->error);
        if (!column || !rank_column(column, &sorting->rankings[i], chunk->error))
            return;
    }
}

GArray *adit_rank_inputs(const AditTable *table, const gboolean *skipped, const AditJob *job,
                         GError **error)
{
    g_autoptr(GArray) rankings = g_array_new(FALSE, TRUE, sizeof(AditRanking));
    g_array_set_clear_func(rankings, (GDestroyNotify)clear_ranking);
    g_array_set_size(rankings, table->input_count);
    const Sorting sorting = {table, skipped, (AditRanking *)rankings->data};
    return adit_parallel_for(job, table->input_count, adit_chunk_size(20.0 * table->rows, 1),
                             rank_columns, &sorting, error)
               ? g_steal_pointer(&rankings)
               : NULL;
}

double adit_ranking_memory(const AditTable *table)
{
    double entries = 0;
    for (guint i = 0; i < table->input_count; i++) {
        const AditColumn *column = adit_table_stored_column(table, table->inputs[i]);
        entries += (double)column->stored * table->rows / MAX(column->length, 1);
    }
    return entries * sizeof(AditRanked);
}

double adit_midpoint(double low, double high)
{
    const double middle = low / 2 + high / 2;
    return middle < high ? middle : low;
}

static inline double count_row(const AditSweep *sweep, gsize row, double *tally)
{
    const double weight = sweep->weights ? sweep->weights[row] : 1;
    if (sweep->numeric) {
        tally[0] += weight;
        tally[1] += weight * sweep->targets[row];
    } else {
        tally[(guint)sweep->targets[row]] += weight;
    }
    return weight;
}

AditSweep *adit_sweep_new(const AditTable *table, const double *targets, const double *weights,
                          GError **error)
{
    const AditLabels *labels = adit_table_class(table)->labels;
    const gsize width = labels ? adit_labels_count(labels) : 2;
    double *all = adit_new(double, 4 * width, error);
    if (!all)
        return NULL;
    AditSweep *sweep = g_new(AditSweep, 1);
    *sweep = (AditSweep){.width = width,
                         .all = all,
                         .missing = all + width,
                         .zeros = all + 2 * width,
                         .tally = all + 3 * width,
                         .numeric = !labels,
                         .targets = targets,
                         .weights = weights};
    for (gsize row = 0; row < table->rows; row++)
        count_row(sweep, row, all);
    return sweep;
}

void adit_sweep_free(AditSweep *sweep)
{
    g_free(sweep->all);
    g_free(sweep);
}

void adit_sweep_start(AditSweep *sweep, const AditRanking *ranking)
{
    sweep->ranking = ranking;
    sweep->entry = sweep->rank = 0;
    memset(sweep->missing, 0, sweep->width * sizeof *sweep->missing);
    for (gsize i = ranking->count; i > 0 && ranking->entries[i - 1].rank == ADIT_NO_RANK; i--)
        count_row(sweep, ranking->entries[i - 1].row, sweep->missing);
    if (ranking->zero_rank == ADIT_NO_RANK)
        return;
    memset(sweep->zeros, 0, sweep->width * sizeof *sweep->zeros);
    for (gsize i = 0; i < ranking->count; i++)
        count_row(sweep, ranking->entries[i].row, sweep->zeros);
    for (guint slot = 0; slot < sweep->width; slot++) {
        const double rest = sweep->all[slot] - sweep->zeros[slot];
        sweep->zeros[slot] = fabs(rest) > 1e-12 * fabs(sweep->all[slot]) ? rest : 0;
    }
}

gboolean adit_sweep_next(AditSweep *sweep)
{
    const AditRanking *ranking = sweep->ranking;
    const guint width = sweep->width;
    if (sweep->job && sweep->rank % VALUES_BETWEEN_CHECKS == VALUES_BETWEEN_CHECKS - 1 &&
        adit_job_is_stopping(sweep->job))
        return FALSE;
    double weight = 0;
    for (; weight == 0 && sweep->rank < ranking->ranks; sweep->rank++) {
        memset(sweep->tally, 0, width * sizeof *sweep->tally);
        for (guint slot = 0; sweep->rank == ranking->zero_rank && slot < width; slot++) {
            sweep->tally[slot] = sweep->zeros[slot];
            weight += sweep->numeric && slot == 1 ? 0 : sweep->tally[slot];
        }
        while (sweep->entry < ranking->count && ranking->entries[sweep->entry].rank == sweep->rank)
            weight += count_row(sweep, ranking->entries[sweep->entry++].row, sweep->tally);
        sweep->value = ranking->values[sweep->rank];
    }
    sweep->weight = weight;
    return weight > 0;
}
