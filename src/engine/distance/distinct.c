#include "engine/distance/distinct.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"

#include <string.h>

enum {
    WORTH_IT_FROM_ONE_IN = 8,
    ROWS_BETWEEN_CHECKS = 1024,
};

/* A row's stored coordinates. */
typedef struct {
    const double *values;
    gsize count;
    gsize stride;
    const guint32 *features; /* if sparse */
} Row;

static Row row_of(const AditPoints *points, gsize row)
{
    const AditSparseRows *rows = points->sparse;
    if (!rows)
        return (Row){adit_points_block(points, row / ADIT_LANES) + row % ADIT_LANES,
                     points->dimensions, ADIT_LANES};
    return (Row){rows->values + rows->starts[row], rows->starts[row + 1] - rows->starts[row], 1,
                 rows->features + rows->starts[row]};
}

static guint64 hash_row(Row row)
{
    guint64 hash = 0;
    for (gsize i = 0; i < row.count; i++) {
        guint64 bits;
        memcpy(&bits, &row.values[i * row.stride], sizeof bits);
        hash = adit_mix_bits(hash + bits + (row.features ? row.features[i] : 0));
    }
    return hash;
}

static gboolean are_equal(Row a, Row b)
{
    for (gsize i = 0; a.count == b.count && i < a.count; i++)
        if (a.values[i * a.stride] != b.values[i * b.stride] ||
            (a.features && b.features && a.features[i] != b.features[i]))
            return FALSE;
    return a.count == b.count;
}

/* Returns how many points are distinct, or 0 on failure. */
static gsize find_repeats(const AditDistinct *distinct, const AditJob *job, GError **error)
{
    const AditPoints *points = distinct->points;
    const gsize mask = ((gsize)2 << g_bit_storage(points->count)) - 1;
    g_autofree guint32 *slots = adit_new(guint32, mask + 1, error); /* 1 + a point; 0 is free */
    gsize count = 0;
    for (gsize row = 0; slots && row < points->count; row++) {
        if (row % ROWS_BETWEEN_CHECKS == 0 && !adit_job_check(job, error))
            return 0;
        const Row own = row_of(points, row);
        gsize slot = hash_row(own) & mask;
        while (slots[slot] &&
               !are_equal(own, row_of(points, distinct->first_rows[slots[slot] - 1])))
            slot = (slot + 1) & mask;
        if (!slots[slot]) {
            distinct->first_rows[count++] = row;
            slots[slot] = count;
        }
        distinct->of_row[row] = slots[slot] - 1;
        distinct->counts[slots[slot] - 1]++;
    }
    return count;
}

AditDistinct *adit_distinct_new(const AditPoints *points, const AditJob *job, GError **error)
{
    g_autoptr(AditDistinct) distinct = g_new(AditDistinct, 1);
    *distinct = (AditDistinct){points, adit_new(guint32, points->count, error),
                               adit_new(double, points->count, error),
                               adit_new(guint32, points->count, error)};
    if (!distinct->first_rows || !distinct->counts || !distinct->of_row)
        return NULL;
    /* A row that lacks a value is some way even from its like. */
    const gsize count = points->has_missing ? points->count : find_repeats(distinct, job, error);
    if (count == 0)
        return NULL;
    if ((points->count - count) * WORTH_IT_FROM_ONE_IN < points->count) {
        for (gsize row = 0; row < points->count; row++) {
            distinct->first_rows[row] = distinct->of_row[row] = row;
            distinct->counts[row] = 1;
        }
        return g_steal_pointer(&distinct);
    }
    g_autoptr(AditTable) view = adit_table_view(points->table, distinct->first_rows, count, error);
    distinct->points = distinct->owned =
        view ? adit_points_new(points->space, view, job, error) : NULL;
    return distinct->owned ? g_steal_pointer(&distinct) : NULL;
}

void adit_distinct_free(AditDistinct *distinct)
{
    g_clear_pointer(&distinct->owned, adit_points_free);
    g_free(distinct->first_rows);
    g_free(distinct->counts);
    g_free(distinct->of_row);
    g_free(distinct);
}
