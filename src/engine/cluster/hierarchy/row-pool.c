#include "engine/cluster/hierarchy/row-pool.h"

#include "engine/base/memory.h"

#include <math.h>

enum {
    GAPS_ONE_IN = 8,
    FEWEST_GAPS = 4 * ADIT_LANES,
};

static void open_places(const AditRowPool *pool)
{
    for (gsize place = 0; place < pool->points->blocks * ADIT_LANES; place++)
        pool->barred[place] = place < pool->remaining ? 0 : HUGE_VAL;
    for (gsize place = 0; place < pool->remaining; place++)
        pool->places[pool->rows[place]] = place;
}

AditRowPool *adit_row_pool_new(const AditPoints *points, GError **error)
{
    const gsize lanes = points->blocks * ADIT_LANES;
    g_autoptr(AditRowPool) pool = g_new0(AditRowPool, 1);
    pool->all = pool->points = points;
    pool->remaining = points->count;
    pool->rows = adit_new(guint32, lanes, error);
    pool->places = adit_new(guint32, points->count, error);
    pool->barred = adit_new(double, lanes, error);
    if (!pool->rows || !pool->places || !pool->barred)
        return NULL;
    for (gsize row = 0; row < points->count; row++)
        pool->rows[row] = row;
    open_places(pool);
    return g_steal_pointer(&pool);
}

void adit_row_pool_free(AditRowPool *pool)
{
    g_clear_pointer(&pool->packed, adit_points_free);
    g_free(pool->rows);
    g_free(pool->places);
    g_free(pool->barred);
    g_free(pool);
}

void adit_row_pool_take(AditRowPool *pool, gsize row)
{
    pool->barred[pool->places[row]] = HUGE_VAL;
    pool->remaining--;
}

gboolean adit_row_pool_is_loose(const AditRowPool *pool)
{
    const gsize gaps = pool->points->count - pool->remaining;
    return gaps >= FEWEST_GAPS && gaps * GAPS_ONE_IN >= pool->points->count;
}

gboolean adit_row_pool_pack(AditRowPool *pool, const AditJob *job, GError **error)
{
    gsize kept = 0;
    for (gsize place = 0; place < pool->points->count; place++)
        if (pool->barred[place] == 0)
            pool->rows[kept++] = pool->rows[place];
    g_clear_pointer(&pool->packed, adit_points_free);
    g_autoptr(AditTable) view = adit_table_view(pool->all->table, pool->rows, kept, error);
    const AditJob aside = adit_job_aside(job);
    pool->points = pool->packed =
        view ? adit_points_new(pool->all->space, view, &aside, error) : NULL;
    if (pool->points)
        open_places(pool);
    return pool->points != NULL;
}
