#include "engine/table/sparse-rows.h"

#include "engine/base/memory.h"
#include "engine/table/table-private.h"

#include <string.h>

void adit_sparse_rows_free(AditSparseRows *rows)
{
    g_free(rows->starts);
    g_free(rows->features);
    g_free(rows->values);
    g_free(rows);
}

static gboolean allocate_entries(AditSparseRows *result, const AditJob *job, GError **error)
{
    for (gsize row = 0; row < result->rows; row++)
        result->starts[row + 1] += result->starts[row];
    const gsize entries = result->starts[result->rows];
    return adit_job_afford(job, 12.0 * entries, error) &&
           (result->features = adit_new(guint32, entries, error)) &&
           (result->values = adit_new(double, entries, error));
}

static AditSparseRows *new_empty(gsize rows, GError **error)
{
    g_autoptr(AditSparseRows) result = g_new0(AditSparseRows, 1);
    result->rows = rows;
    result->starts = adit_new(gsize, rows + 1, error);
    return result->starts ? g_steal_pointer(&result) : NULL;
}

/* Transposes the columns as they are stored, whatever view the table has of them. */
static AditSparseRows *transpose(const AditTable *table, const guint *columns, guint count,
                                 const AditJob *job, GError **error)
{
    const gsize rows = adit_table_stored_column(table, columns[0])->length;
    g_autoptr(AditSparseRows) result = new_empty(rows, error);
    g_autofree gsize *next = adit_new(gsize, rows, error);
    if (!result || !next)
        return NULL;
    for (guint feature = 0; feature < count; feature++) {
        const AditColumn *column = adit_table_stored_column(table, columns[feature]);
        for (gsize entry = 0; entry < column->stored; entry++)
            result->starts[adit_column_row(column, entry) + 1] += column->values[entry] != 0;
    }
    if (!allocate_entries(result, job, error))
        return NULL;
    memcpy(next, result->starts, rows * sizeof *next);
    for (guint feature = 0; feature < count; feature++) {
        if (!adit_job_check(job, error))
            return NULL;
        const AditColumn *column = adit_table_stored_column(table, columns[feature]);
        for (gsize entry = 0; entry < column->stored; entry++) {
            if (column->values[entry] == 0)
                continue;
            const gsize place = next[adit_column_row(column, entry)]++;
            result->features[place] = feature;
            result->values[place] = column->values[entry];
        }
    }
    return g_steal_pointer(&result);
}

static AditSparseRows *gather(const AditSparseRows *all, const guint32 *view, gsize rows,
                              const AditJob *job, GError **error)
{
    g_autoptr(AditSparseRows) result = new_empty(rows, error);
    if (!result)
        return NULL;
    for (gsize row = 0; row < rows; row++)
        result->starts[row + 1] = all->starts[view[row] + 1] - all->starts[view[row]];
    if (!allocate_entries(result, job, error))
        return NULL;
    for (gsize row = 0; row < rows; row++) {
        const gsize from = all->starts[view[row]];
        const gsize to = result->starts[row];
        const gsize entries = result->starts[row + 1] - to;
        memcpy(result->features + to, all->features + from, entries * sizeof *all->features);
        memcpy(result->values + to, all->values + from, entries * sizeof *all->values);
    }
    return g_steal_pointer(&result);
}

AditSparseRows *adit_sparse_rows_new(const AditTable *table, const guint *columns, guint count,
                                     const AditJob *job, GError **error)
{
    if (count == 0) {
        g_autoptr(AditSparseRows) empty = new_empty(table->rows, error);
        return empty && allocate_entries(empty, job, error) ? g_steal_pointer(&empty) : NULL;
    }
    g_autoptr(AditSparseRows) all = transpose(table, columns, count, job, error);
    if (!all || !table->storage->view)
        return g_steal_pointer(&all);
    return gather(all, g_bytes_get_data(table->storage->view, NULL), table->rows, job, error);
}
