#include "plot/views/common/best-axes.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"
#include "engine/math/simd.h"
#include "plot/canvas.h"

#include <math.h>

enum {
    SAMPLE = 400,
    FINALISTS = 12,
    NEIGHBOURS = 5,
    QUANTILES = 4,
    /* Rarer labels of a nominal attribute share their counters. */
    LABEL_SLOTS = 32,
};

static const double LINE_CORRELATION = 0.985;

typedef struct {
    const AditTable *table;
    gsize rows;
    guint32 sample[SAMPLE]; /* in order of group */
    double groups[SAMPLE];
    const guint *columns;
    double *unexplained;
    double scaled[FINALISTS][SAMPLE];
    GArray *pairs;
} Ranking;

/* Numeric inputs, if there are two; else any inputs; else whatever columns there are. */
static GArray *list_candidates(const AditTable *table, gint excluded)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int numeric = 1; numeric >= 0 && columns->len < 2; numeric--)
        for (guint i = 0; i < table->input_count; i++)
            if (adit_attribute_is_numeric(table->attributes[table->inputs[i]]) == numeric &&
                (gint)table->inputs[i] != excluded)
                g_array_append_val(columns, table->inputs[i]);
    if (columns->len < 2 && MAX(table->class_column, excluded) >= 0)
        g_array_append_vals(columns, &(guint){MAX(table->class_column, excluded)}, 1);
    while (columns->len < 2)
        g_array_append_vals(columns, &(guint){columns->len ? g_array_index(columns, guint, 0) : 0},
                            1);
    return columns;
}

/* From 0 to 1 over the sample; a missing value lies in the middle. */
static void read_scaled(const Ranking *ranking, guint column, double *scaled)
{
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (gsize i = 0; i < ranking->rows; i++) {
        scaled[i] = adit_table_value(ranking->table, ranking->sample[i], column);
        low = scaled[i] < low ? scaled[i] : low;
        high = scaled[i] > high ? scaled[i] : high;
    }
    for (gsize i = 0; i < ranking->rows; i++) {
        const double share = (scaled[i] - low) / (high - low);
        scaled[i] = isfinite(share) ? share : 0.5;
    }
}

/* The share of the variance that lies within the groups; for a nominal, of its indicators'. */
static double unexplained_share(const Ranking *ranking, guint column)
{
    const gboolean nominal = ranking->table->attributes[column]->labels != NULL;
    const int slots = nominal ? LABEL_SLOTS : 1;
    double values[SAMPLE];
    if (!nominal)
        read_scaled(ranking, column, values);
    double sums[LABEL_SLOTS] = {0};
    double squares = 0;
    double explained = 0;
    for (gsize begin = 0, end = 0; begin < ranking->rows; begin = end) {
        double group_sums[LABEL_SLOTS] = {0};
        for (; end < ranking->rows && ranking->groups[end] == ranking->groups[begin]; end++) {
            const double label =
                nominal ? fmax(adit_table_value(ranking->table, ranking->sample[end], column), -1)
                        : -1;
            const double value = nominal ? 1 : values[end];
            group_sums[(guint)(label + 1) % LABEL_SLOTS] += value;
            squares += value * value;
        }
        for (int slot = 0; slot < slots; slot++) {
            sums[slot] += group_sums[slot];
            explained += group_sums[slot] * group_sums[slot] / (end - begin);
        }
    }
    double total = squares;
    for (int slot = 0; slot < slots; slot++)
        total -= sums[slot] * sums[slot] / ranking->rows;
    return total > 1e-9 ? (squares - explained) / total : 2;
}

static void score_columns(const Ranking *ranking, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end; i++)
        ranking->unexplained[i] = unexplained_share(ranking, ranking->columns[i]);
}

static gboolean is_line(const double *x, const double *y, gsize count)
{
    AditPoint mean = {0, 0};
    for (gsize i = 0; i < count; i++)
        mean = (AditPoint){mean.x + x[i] / count, mean.y + y[i] / count};
    double xx = 0, xy = 0, yy = 0;
    for (gsize i = 0; i < count; i++) {
        xx += (x[i] - mean.x) * (x[i] - mean.x);
        xy += (x[i] - mean.x) * (y[i] - mean.y);
        yy += (y[i] - mean.y) * (y[i] - mean.y);
    }
    return xy * xy >= LINE_CORRELATION * LINE_CORRELATION * xx * yy || MIN(xx, yy) < 1e-12;
}

ADIT_VECTORISED static void score_pairs(const Ranking *ranking, const AditChunk *chunk)
{
    AditAxesScore *pair = &g_array_index(ranking->pairs, AditAxesScore, chunk->begin);
    const double *x = ranking->scaled[pair->x];
    const double *y = ranking->scaled[pair->y];
    double agreeing = 0;
    for (gsize i = 0; i < ranking->rows; i++) {
        double gaps[SAMPLE];
        for (gsize j = 0; j < ranking->rows; j++)
            gaps[j] = (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]);
        gaps[i] = HUGE_VAL;
        double nearest[NEIGHBOURS];
        for (int place = 0; place < NEIGHBOURS; place++)
            nearest[place] = G_MAXDOUBLE;
        for (gsize j = 0; j < ranking->rows; j++)
            for (int place = NEIGHBOURS - 1; place >= 0 && gaps[j] < nearest[place]; place--)
                nearest[place] = place > 0 ? MAX(gaps[j], nearest[place - 1]) : gaps[j];
        /* Ties all count, or rows on top of each other would seem parted. */
        gsize near = 0;
        gsize alike = 0;
        for (gsize j = 0; j < ranking->rows; j++) {
            const gsize is_near = gaps[j] <= nearest[NEIGHBOURS - 1];
            near += is_near;
            alike += is_near & (ranking->groups[j] == ranking->groups[i]);
        }
        agreeing += (double)alike / MAX(near, 1);
    }
    pair->score = agreeing / ranking->rows;
    pair->redundant = is_line(x, y, ranking->rows);
}

static Ranking *ranking_new(const AditTable *table, const AditTable *groups, guint column,
                            GError **error)
{
    g_autofree Ranking *ranking = g_new0(Ranking, 1);
    AditRandom random = adit_random_seeded(1);
    guint32 rows[SAMPLE];
    double values[SAMPLE] = {0};
    ranking->table = table;
    const gsize count = MIN(groups->rows, SAMPLE);
    for (gsize i = 0; i < count; i++) {
        const gsize begin = i * groups->rows / count;
        rows[ranking->rows] =
            begin + adit_random_below(&random, (i + 1) * groups->rows / count - begin);
        values[ranking->rows] = adit_table_value(groups, rows[ranking->rows], column);
        ranking->rows += !isnan(values[ranking->rows]);
    }
    g_autofree guint32 *order = adit_sorted_order(values, ranking->rows, error);
    for (gsize i = 0; order && i < ranking->rows; i++) {
        const gsize quantile = i * QUANTILES / ranking->rows;
        const gboolean tied = i > 0 && values[order[i]] == values[order[i - 1]];
        ranking->sample[i] = rows[order[i]];
        ranking->groups[i] = groups->attributes[column]->labels ? values[order[i]]
                             : tied                             ? ranking->groups[i - 1]
                                                                : quantile;
    }
    return order ? g_steal_pointer(&ranking) : NULL;
}

static gboolean sort_columns(Ranking *ranking, GArray *columns, const AditJob *job, GError **error)
{
    g_autoptr(GArray) unsorted = g_array_copy(columns);
    g_autofree double *unexplained = adit_new(double, columns->len, error);
    ranking->columns = (const guint *)(gconstpointer)unsorted->data;
    ranking->unexplained = unexplained;
    if (!unexplained || !adit_parallel_for(job, columns->len, 256, score_columns, ranking, error))
        return FALSE;
    g_autofree guint32 *order = adit_sorted_order(unexplained, columns->len, error);
    for (guint i = 0; order && i < columns->len; i++)
        g_array_index(columns, guint, i) = ranking->columns[order[i]];
    return order != NULL;
}

gboolean adit_rank_columns(const AditTable *table, GArray *columns, const AditTable *groups,
                           guint groups_column, const AditJob *job, GError **error)
{
    g_autofree Ranking *ranking = ranking_new(table, groups, groups_column, error);
    return ranking && sort_columns(ranking, columns, job, error);
}

static int by_falling_score(gconstpointer left, gconstpointer right)
{
    const AditAxesScore *a = left;
    const AditAxesScore *b = right;
    if (a->redundant != b->redundant)
        return a->redundant - b->redundant;
    return (a->score < b->score) - (a->score > b->score);
}

GArray *adit_rank_axes(const AditTable *table, const AditTable *groups, guint groups_column,
                       const AditJob *job, GError **error)
{
    g_autoptr(GArray) candidates =
        list_candidates(table, groups == table ? (gint)groups_column : -1);
    const guint *columns = (const guint *)(gconstpointer)candidates->data;
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(AditAxesScore));
    if (!groups || table->rows < 2)
        return g_array_append_vals(g_steal_pointer(&pairs),
                                   &(AditAxesScore){columns[0], columns[1], NAN}, 1);

    g_autofree Ranking *ranking = ranking_new(table, groups, groups_column, error);
    if (!ranking || !sort_columns(ranking, candidates, job, error))
        return NULL;
    for (guint y = 0; y < MIN(candidates->len, FINALISTS); y++) {
        read_scaled(ranking, columns[y], ranking->scaled[y]);
        for (guint x = 0; x < y; x++)
            g_array_append_vals(pairs, &(AditAxesScore){x, y}, 1);
    }
    ranking->pairs = pairs;
    if (!adit_parallel_for(job, pairs->len, 1, score_pairs, ranking, error))
        return NULL;
    for (guint i = 0; i < pairs->len; i++) {
        AditAxesScore *pair = &g_array_index(pairs, AditAxesScore, i);
        *pair =
            (AditAxesScore){MIN(columns[pair->x], columns[pair->y]),
                            MAX(columns[pair->x], columns[pair->y]), pair->score, pair->redundant};
    }
    g_array_sort(pairs, by_falling_score);
    return g_steal_pointer(&pairs);
}
