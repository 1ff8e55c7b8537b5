#include "engine/cluster/hierarchy/spanning-tree.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sets.h"
#include "engine/base/sort.h"
#include "engine/cluster/hierarchy/row-pool.h"
#include "engine/math/argmin.h"
#include "engine/math/kernels.h"

#include <math.h>

typedef struct {
    AditRowPool *pool;
    AditScreen *screen;
    /* For each place in the pool: the cost to the tree, and the row of the tree that gives it. */
    double *costs;
    guint32 *anchors;
    float *limits;       /* a screened product above this cannot lower the cost */
    double *block_costs; /* the least cost in each block */
    double *point;
    guint32 newest;     /* the row that has just joined the tree */
    gboolean backwards; /* a pass starts where the last ended, on blocks that are still cached */
    const AditCentres *prepared;
    AditEdge *edges;
    double *lengths;
} Prim;

static void clear_prim(Prim *prim)
{
    g_clear_pointer(&prim->screen, adit_screen_free);
    g_clear_pointer(&prim->pool, adit_row_pool_free);
    g_free(prim->costs);
    g_free(prim->anchors);
    g_free(prim->limits);
    g_free(prim->block_costs);
    g_free(prim->point);
    g_free(prim->edges);
    g_free(prim->lengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prim, clear_prim)

/* Brings the block's least cost and its limits up to date with its costs. */
ADIT_INLINE void summarise_block(const Prim *prim, gsize block)
{
    const gsize first = block * ADIT_LANES;
    const double *restrict barred = prim->pool->barred + first;
    const double *restrict costs = prim->costs + first;
    double open[ADIT_LANES];
    ADIT_FOR_LANES (lane)
        open[lane] = costs[lane] + barred[lane];
    ADIT_UNROLL for (int half = ADIT_LANES / 2; half > 0; half /= 2)
        ADIT_SIMD for (int lane = 0; lane < half; lane++) open[lane] =
            MIN(open[lane], open[lane + half]);
    prim->block_costs[block] = open[0];
    if (!prim->screen->values)
        return;
    const float *restrict norms = prim->screen->norms + first;
    float *restrict limits = prim->limits + first;
    const guint dimensions = prim->pool->points->dimensions;
    ADIT_SIMD ADIT_FOR_LANES (lane)
    {
        const float limit = (float)costs[lane] * (1 + 0x1p-21F) - norms[lane] +
                            adit_screen_margin(dimensions, norms[lane], 0);
        limits[lane] = barred[lane] == 0 && costs[lane] > 0 ? limit : -INFINITY;
    }
}

ADIT_INLINE gboolean may_come_closer(const Prim *prim, gsize block, float bias)
{
    const gsize dimensions = prim->pool->points->dimensions;
    const float *limits = prim->limits + block * ADIT_LANES;
    _Alignas(64) float products[ADIT_LANES];
    adit_kernel_product_float(prim->screen->values + block * dimensions * ADIT_LANES, dimensions,
                              prim->prepared->vectors, bias, products);
    int closer = 0;
    ADIT_FOR_LANES (lane)
        closer |= -!(products[lane] > limits[lane]);
    return closer;
}

ADIT_VECTORISED static void lower_costs(const Prim *prim, const AditChunk *chunk)
{
    const AditPoints *points = prim->pool->points;
    const float norm = prim->prepared->largest_norm;
    const float bias = norm - adit_screen_margin(points->dimensions, 0, norm);
    for (gsize i = chunk->begin; i < chunk->end; i++) {
        const gsize block = prim->backwards ? points->blocks - 1 - i : i;
        if (prim->screen->values && !may_come_closer(prim, block, bias))
            continue;
        double *restrict costs = prim->costs + block * ADIT_LANES;
        guint32 *restrict anchors = prim->anchors + block * ADIT_LANES;
        const guint32 newest = prim->newest;
        double fresh[ADIT_LANES];
        adit_points_costs(points, block, prim->prepared->probes, fresh);
        ADIT_SIMD ADIT_FOR_LANES (lane)
        {
            /* Without the mask this becomes a branch and a masked store. */
            anchors[lane] ^= (anchors[lane] ^ newest) & -(guint32)(fresh[lane] < costs[lane]);
            costs[lane] = fresh[lane] < costs[lane] ? fresh[lane] : costs[lane];
        }
        summarise_block(prim, block);
    }
}

static gboolean screen_pool(Prim *prim, const AditJob *job, GError **error)
{
    g_clear_pointer(&prim->screen, adit_screen_free);
    prim->screen = adit_screen_new(prim->pool->points, job, error);
    for (gsize block = 0; prim->screen && block < prim->pool->points->blocks; block++)
        summarise_block(prim, block);
    return prim->screen != NULL;
}

static gboolean pack(Prim *prim, const AditJob *job, GError **error)
{
    gsize kept = 0;
    for (gsize place = 0; place < prim->pool->points->count; place++) {
        prim->costs[kept] = prim->costs[place];
        prim->anchors[kept] = prim->anchors[place];
        kept += prim->pool->barred[place] == 0;
    }
    return adit_row_pool_pack(prim->pool, job, error) && screen_pool(prim, job, error);
}

static gsize cheapest_place(const Prim *prim)
{
    const AditRowPool *pool = prim->pool;
    const gsize block = adit_argmin(prim->block_costs, pool->points->blocks);
    gsize place = block * ADIT_LANES;
    while (prim->costs[place] + pool->barred[place] > prim->block_costs[block])
        place++;
    return place;
}

static gboolean add_edge(Prim *prim, gsize edge, const AditJob *job, GError **error)
{
    AditRowPool *pool = prim->pool;
    adit_row_pool_take(pool, prim->newest);
    summarise_block(prim, pool->places[prim->newest] / ADIT_LANES);
    if (adit_row_pool_is_loose(pool) && !pack(prim, job, error))
        return FALSE;
    adit_points_get(pool->all, prim->newest, prim->point);
    g_autoptr(AditCentres) prepared = adit_centres_new(prim->screen, prim->point, 1, error);
    prim->prepared = prepared;
    prim->backwards = !prim->backwards;
    if (!prepared || !adit_parallel_for(job, pool->points->blocks,
                                        adit_chunk_size(8 * adit_points_row_work(pool->points), 1),
                                        lower_costs, prim, error))
        return FALSE;
    const gsize place = cheapest_place(prim);
    prim->newest = pool->rows[place];
    prim->edges[edge] = (AditEdge){{prim->anchors[place], prim->newest}};
    prim->lengths[edge] = adit_space_distance(pool->all->space, prim->costs[place]);
    return TRUE;
}

static AditHierarchy *merge_along_edges(const Prim *prim, GError **error)
{
    const gsize count = prim->pool->all->count;
    g_autoptr(AditHierarchy) hierarchy = adit_hierarchy_new(prim->pool->all->space, count, error);
    g_autofree guint32 *order = adit_sorted_order(prim->lengths, count - 1, error);
    g_autofree guint32 *parents = adit_permutation(2 * count - 1, NULL, error);
    if (!hierarchy || !order || !parents ||
        !(hierarchy->edges = adit_new(AditEdge, count - 1, error)))
        return NULL;
    for (gsize i = 0; i + 1 < count; i++) {
        AditMerge *merge = &hierarchy->merges[i];
        hierarchy->edges[i] = prim->edges[order[i]];
        merge->height = prim->lengths[order[i]];
        for (int side = 0; side < 2; side++) {
            merge->parts[side] = adit_set_root(parents, hierarchy->edges[i].ends[side]);
            parents[merge->parts[side]] = count + i;
        }
    }
    hierarchy->edge_ranks = g_steal_pointer(&order);
    return g_steal_pointer(&hierarchy);
}

AditHierarchy *adit_spanning_tree(const AditPoints *points, const AditJob *job, GError **error)
{
    const gsize lanes = points->blocks * ADIT_LANES;
    const AditJob aside = adit_job_aside(job);
    g_auto(Prim) prim = {
        .pool = adit_row_pool_new(points, error),
        .costs = adit_new(double, lanes, error),
        .anchors = adit_new(guint32, lanes, error),
        .limits = adit_new(float, lanes, error),
        .block_costs = adit_new(double, points->blocks, error),
        .point = adit_new(double, points->dimensions, error),
        .edges = adit_new(AditEdge, points->count, error),
        .lengths = adit_new(double, points->count, error),
    };
    if (!prim.pool || !prim.costs || !prim.anchors || !prim.limits || !prim.block_costs ||
        !prim.point || !prim.edges || !prim.lengths)
        return NULL;
    for (gsize place = 0; place < lanes; place++)
        prim.costs[place] = HUGE_VAL;
    if (!screen_pool(&prim, &aside, error))
        return NULL;
    for (gsize edge = 0; edge + 1 < points->count; edge++) {
        if (!add_edge(&prim, edge, &aside, error))
            return NULL;
        adit_job_set_progress(job, 1 - pow(1 - (double)edge / points->count, 2));
    }
    return merge_along_edges(&prim, error);
}
