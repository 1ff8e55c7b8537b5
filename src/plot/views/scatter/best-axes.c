#include "plot/views/scatter/best-axes.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"

#include <math.h>

enum {
    SAMPLE = 300,
    MOST_CONSIDERED = 2000,
    FINALISTS = 8,
    NEIGHBOURS = 5,
};

typedef struct {
    gsize rows;
    guint32 sample[SAMPLE];
    double groups[SAMPLE];
    double scaled[FINALISTS][SAMPLE];
    GArray *pairs;
} Ranking;

/* Numeric inputs, if there are two; else any inputs; else whatever columns there are. */
static GArray *list_candidates(const AditTable *table)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int numeric = 1; numeric >= 0 && columns->len < 2; numeric--)
        for (guint i = 0; i < table->input_count && columns->len < MOST_CONSIDERED; i++)
            if (adit_attribute_is_numeric(table->attributes[table->inputs[i]]) == numeric)
                g_array_append_val(columns, table->inputs[i]);
    if (columns->len < 2 && table->class_column >= 0)
        g_array_append_val(columns, table->class_column);
    while (columns->len < 2)
        g_array_append_vals(columns, &(guint){columns->len ? g_array_index(columns, guint, 0) : 0}, 1);
    return columns;
}

/* From 0 to 1 over the sample; a missing value lies in the middle. */
static void read_scaled(const Ranking *ranking, const AditTable *table, guint column, double *scaled)
{
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (gsize i = 0; i < ranking->rows; i++) {
        scaled[i] = adit_table_value(table, ranking->sample[i], column);
        low = fmin(low, scaled[i]);
        high = fmax(high, scaled[i]);
    }
    for (gsize i = 0; i < ranking->rows; i++) {
        const double share = (scaled[i] - low) / (high - low);
        scaled[i] = isfinite(share) ? share : 0.5;
    }
}

/* The share of the variance that lies within the groups; the sample is in order of group. */
static double unexplained_share(const Ranking *ranking, const double *values)
{
    double sum = 0;
    double squares = 0;
    double explained = 0;
    for (gsize begin = 0, end = 0; begin < ranking->rows; begin = end) {
        double group_sum = 0;
        for (; end < ranking->rows && ranking->groups[end] == ranking->groups[begin]; end++) {
            group_sum += values[end];
            squares += values[end] * values[end];
        }
        sum += group_sum;
        explained += group_sum * group_sum / (end - begin);
    }
    const double total = squares - sum * sum / ranking->rows;
    return total > 1e-12 ? (squares - explained) / total : 2;
}

static void score_pairs(const Ranking *ranking, const AditChunk *chunk)
{
    AditAxesScore *pair = &g_array_index(ranking->pairs, AditAxesScore, chunk->begin);
    const double *x = ranking->scaled[pair->x];
    const double *y = ranking->scaled[pair->y];
    double agreeing = 0;
    for (gsize i = 0; i < ranking->rows; i++) {
        double gaps[SAMPLE];
        double nearest[NEIGHBOURS];
        for (int place = 0; place < NEIGHBOURS; place++)
            nearest[place] = HUGE_VAL;
        for (gsize j = 0; j < ranking->rows; j++) {
            gaps[j] = i == j ? HUGE_VAL : pow(x[i] - x[j], 2) + pow(y[i] - y[j], 2);
            for (int place = NEIGHBOURS - 1; place >= 0 && gaps[j] < nearest[place]; place--)
                nearest[place] = place > 0 ? fmax(gaps[j], nearest[place - 1]) : gaps[j];
        }
        /* Ties all count, or rows on top of each other would seem parted. */
        double near = 0;
        double alike = 0;
        for (gsize j = 0; j < ranking->rows; j++) {
            near += gaps[j] <= nearest[NEIGHBOURS - 1];
            alike += gaps[j] <= nearest[NEIGHBOURS - 1] && ranking->groups[j] == ranking->groups[i];
        }
        agreeing += alike / near;
    }
    pair->score = agreeing / ranking->rows;
}

static gboolean draw_sample(Ranking *ranking, const AditTable *groups, guint column, GError **error)
{
    AditRandom random = adit_random_seeded(1);
    guint32 rows[SAMPLE];
    double values[SAMPLE];
    ranking->rows = MIN(groups->rows, SAMPLE);
    for (gsize i = 0; i < ranking->rows; i++) {
        const gsize begin = i * groups->rows / ranking->rows;
        rows[i] = begin + adit_random_below(&random, (i + 1) * groups->rows / ranking->rows - begin);
        values[i] = fmax(adit_table_value(groups, rows[i], column), -1);
    }
    g_autofree guint32 *order = adit_sorted_order(values, ranking->rows, error);
    for (gsize i = 0; order && i < ranking->rows; i++) {
        ranking->sample[i] = rows[order[i]];
        ranking->groups[i] = values[order[i]];
    }
    return order != NULL;
}

static int by_falling_score(gconstpointer left, gconstpointer right)
{
    const double a = ((const AditAxesScore *)left)->score;
    const double b = ((const AditAxesScore *)right)->score;
    return (a < b) - (a > b);
}

GArray *adit_rank_axes(const AditTable *table, const AditTable *groups, guint groups_column,
                       const AditJob *job, GError **error)
{
    g_autoptr(GArray) candidates = list_candidates(table);
    const guint *columns = (const guint *)candidates->data;
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(AditAxesScore));
    if (!groups || !groups->attributes[groups_column]->labels || table->rows < 2)
        return g_array_append_vals(g_steal_pointer(&pairs), &(AditAxesScore){columns[0], columns[1], NAN}, 1);

    g_autofree Ranking *ranking = g_new0(Ranking, 1);
    g_autofree double *unexplained = g_new(double, candidates->len);
    if (!draw_sample(ranking, groups, groups_column, error))
        return NULL;
    for (guint i = 0; i < candidates->len; i++) {
        read_scaled(ranking, table, columns[i], ranking->scaled[0]);
        unexplained[i] = unexplained_share(ranking, ranking->scaled[0]);
    }
    g_autofree guint32 *order = adit_sorted_order(unexplained, candidates->len, error);
    if (!order)
        return NULL;
    for (guint y = 0; y < MIN(candidates->len, FINALISTS); y++) {
        read_scaled(ranking, table, columns[order[y]], ranking->scaled[y]);
        for (guint x = 0; x < y; x++)
            g_array_append_vals(pairs, &(AditAxesScore){x, y}, 1);
    }
    ranking->pairs = pairs;
    if (!adit_parallel_for(job, pairs->len, 1, score_pairs, ranking, error))
        return NULL;
    for (guint i = 0; i < pairs->len; i++) {
        AditAxesScore *pair = &g_array_index(pairs, AditAxesScore, i);
        *pair = (AditAxesScore){columns[MIN(order[pair->x], order[pair->y])],
                                columns[MAX(order[pair->x], order[pair->y])], pair->score};
    }
    g_array_sort(pairs, by_falling_score);
    return g_steal_pointer(&pairs);
}
