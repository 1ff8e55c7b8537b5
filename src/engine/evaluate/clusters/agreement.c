#include "engine/evaluate/clusters/agreement.h"

#include "engine/base/memory.h"

#include <math.h>

static double sum_of_pairs(const double *counts, gsize length)
{
    double pairs = 0;
    for (gsize i = 0; i < length; i++)
        pairs += counts[i] * (counts[i] - 1) / 2;
    return pairs;
}

static double entropy(const double *counts, gsize length, double total)
{
    double sum = 0;
    for (gsize i = 0; i < length; i++)
        if (counts[i] > 0)
            sum -= counts[i] / total * log(counts[i] / total);
    return sum;
}

gboolean adit_measure_agreement(AditContingency table, AditAgreement *agreement, GError **error)
{
    g_autofree double *row_totals = adit_new(double, table.rows, error);
    g_autofree double *column_totals = adit_new(double, table.columns, error);
    if (!row_totals || !column_totals)
        return FALSE;
    const gsize cells = table.rows * table.columns;
    double total = 0;
    for (gsize i = 0; i < cells; i++) {
        row_totals[i / table.columns] += table.counts[i];
        column_totals[i % table.columns] += table.counts[i];
        total += table.counts[i];
    }
    const double row_pairs = sum_of_pairs(row_totals, table.rows);
    const double column_pairs = sum_of_pairs(column_totals, table.columns);
    const double by_chance = total > 1 ? row_pairs * column_pairs / sum_of_pairs(&total, 1) : 0;
    const double room = (row_pairs + column_pairs) / 2 - by_chance;
    agreement->adjusted_rand =
        room != 0 ? (sum_of_pairs(table.counts, cells) - by_chance) / room : 1;

    const double entropies =
        entropy(row_totals, table.rows, total) + entropy(column_totals, table.columns, total);
    const double shared = MAX(entropies - entropy(table.counts, cells, total), 0);
    agreement->mutual_information = entropies > 0 ? MIN(2 * shared / entropies, 1) : 1;
    return TRUE;
}

/* The shorter side's groups are the workers, and the longer side's the tasks. Both count from 1;
 * task 0 is where each search starts. */
typedef struct {
    AditContingency table;
    gboolean transposed;
    gsize tasks;
    double *worker_potential;
    double *task_potential;
    double *slack;
    guint32 *worker_of;
    guint32 *came_from;
    guint8 *visited;
} Matching;

static double reduced_cost(const Matching *m, gsize worker, gsize task)
{
    const gsize cell = m->transposed ? (task - 1) * m->table.columns + worker - 1
                                     : (worker - 1) * m->table.columns + task - 1;
    return -m->table.counts[cell] - m->worker_potential[worker] - m->task_potential[task];
}

/* Extends the search from @task to the unvisited task with least slack, and returns that. */
static gsize extend_search(const Matching *m, gsize task)
{
    m->visited[task] = TRUE;
    gsize next = 0;
    for (gsize other = 1; other <= m->tasks; other++) {
        if (m->visited[other])
            continue;
        const double cost = reduced_cost(m, m->worker_of[task], other);
        if (cost < m->slack[other]) {
            m->slack[other] = cost;
            m->came_from[other] = task;
        }
        if (next == 0 || m->slack[other] < m->slack[next] ||
            (m->slack[other] == m->slack[next] && m->worker_of[next] && !m->worker_of[other]))
            next = other;
    }
    const double step = m->slack[next];
    for (gsize other = 0; other <= m->tasks; other++) {
        if (m->visited[other]) {
            m->worker_potential[m->worker_of[other]] += step;
            m->task_potential[other] -= step;
        } else {
            m->slack[other] -= step;
        }
    }
    return next;
}

static void place_worker(const Matching *m, gsize worker)
{
    for (gsize task = 0; task <= m->tasks; task++) {
        m->slack[task] = HUGE_VAL;
        m->visited[task] = FALSE;
    }
    m->worker_of[0] = worker;
    gsize task = 0;
    while (m->worker_of[task] != 0)
        task = extend_search(m, task);
    for (; task != 0; task = m->came_from[task])
        m->worker_of[task] = m->worker_of[m->came_from[task]];
}

gint32 *adit_match_groups(AditContingency table, GError **error)
{
    const gsize size = MAX(table.rows, table.columns) + 1;
    g_autofree double *numbers = adit_new(double, 3 * size, error);
    g_autofree guint32 *links = adit_new(guint32, 2 * size, error);
    g_autofree guint8 *visited = adit_new(guint8, size, error);
    g_autofree gint32 *matches = adit_new(gint32, table.rows, error);
    if (!numbers || !links || !visited || !matches)
        return NULL;
    const Matching m = {table,          table.rows > table.columns, size - 1, numbers,
                        numbers + size, numbers + 2 * size,         links,    links + size,
                        visited};
    for (gsize worker = 1; worker <= MIN(table.rows, table.columns); worker++)
        place_worker(&m, worker);
    for (gsize row = 0; row < table.rows; row++)
        matches[row] = -1;
    for (gsize task = 1; task <= m.tasks; task++) {
        if (m.worker_of[task] && m.transposed)
            matches[task - 1] = m.worker_of[task] - 1;
        else if (m.worker_of[task])
            matches[m.worker_of[task] - 1] = task - 1;
    }
    return g_steal_pointer(&matches);
}
