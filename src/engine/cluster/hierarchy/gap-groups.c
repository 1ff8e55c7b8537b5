/* Groups as their gaps to one another, updated as Lance and Williams (1967) showed. Only a merged
 * group keeps a list of gaps. Those between two leaves are measured when they are needed, which is
 * quicker than fetching them from a matrix. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/cluster/hierarchy/groups.h"
#include "engine/cluster/hierarchy/row-pool.h"
#include "engine/math/argmin.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    WORK_FOR_TWO_THREADS = 200000,
    MOST_FETCHES = 24,
};

typedef struct {
    guint32 node;
    guint32 slot; /* its place in other groups' lists: the row of one of its leaves */
    double *gaps; /* by slot; right for the earlier groups that remain */
} Merged;

/* A line holds one group's gaps to the lanes of the pool, and then to the merged groups. */
typedef struct {
    AditGroups groups;
    AditLink link;
    gboolean sized;
    gsize leaves;
    AditRowPool *pool;
    Merged *merged; /* in order of node */
    gsize merged_count;
    double *sizes; /* by node */
    double *lines[2];
    double *points; /* one for each line */
    double *lists;  /* room for every group that can exist at once; pages are touched as needed */
    gsize list_length;
    gsize lists_used;
    GPtrArray *spare_lists;
} GapGroups;

typedef struct {
    const GapGroups *self;
    const AditScreen *screen;
    AditPartner *partners;
} Pairing;

typedef struct {
    const GapGroups *self;
    const gsize *positions; /* of the two groups that merge */
} Sides;

static gsize pool_lanes(const GapGroups *self)
{
    return self->pool->points->blocks * ADIT_LANES;
}

/* The gaps from a leaf to a block of the pool. */
ADIT_INLINE void measure_block(const GapGroups *self, guint32 leaf, const AditProbe *probe,
                               gsize block, double *restrict gaps)
{
    const AditRowPool *pool = self->pool;
    const AditMetric metric = pool->all->space->metric;
    adit_points_costs(pool->points, block, probe, gaps);
    const gboolean average = self->link == ADIT_LINK_AVERAGE;
    if (average && metric == ADIT_EUCLIDEAN) {
        ADIT_FOR_LANES (lane)
            gaps[lane] = sqrt(gaps[lane]);
    } else if (average) {
        ADIT_FOR_LANES (lane)
            gaps[lane] *= metric == ADIT_CITY_BLOCK ? 1 : 0.5;
    } else if (self->link != ADIT_LINK_COMPLETE && metric == ADIT_CITY_BLOCK) {
        ADIT_FOR_LANES (lane)
            gaps[lane] *= gaps[lane];
    }
    if (self->link == ADIT_LINK_WARD && self->sized)
        ADIT_FOR_LANES (lane)
            gaps[lane] *= 2 / (1 / self->sizes[leaf] +
                               1 / self->sizes[pool->rows[block * ADIT_LANES + lane]]);
}

/* Whether the screen leaves open that a row of the block at @first is nearer to @leaf than @gap. */
ADIT_INLINE gboolean may_be_nearer(const Pairing *pairing, gsize leaf, gsize first,
                                   const float *products, double gap)
{
    const AditPoints *points = pairing->screen->points;
    const float *norms = pairing->screen->norms;
    const double cost = pairing->self->link == ADIT_LINK_AVERAGE
                            ? (points->space->metric == ADIT_EUCLIDEAN ? gap * gap : 2 * gap)
                            : gap;
    const float limit = (float)cost * (1 + 0x1p-21F);
    int nearer = 0;
    ADIT_FOR_LANES (lane)
        nearer |=
            -!(products[lane] + norms[first + lane] >
               limit + adit_screen_margin(points->dimensions, norms[first + lane], norms[leaf]));
    return nearer;
}

ADIT_VECTORISED static void pair_block(const Pairing *pairing, const AditChunk *chunk)
{
    const AditPoints *points = pairing->screen->points;
    const gsize count = chunk->end - chunk->begin;
    g_autofree double *coordinates = adit_new(double, (count * points->dimensions), chunk->error);
    for (gsize i = 0; coordinates && i < count; i++)
        adit_points_get(points, chunk->begin + i, coordinates + i * points->dimensions);
    g_autoptr(AditCentres) leaves =
        coordinates ? adit_centres_new(pairing->screen, coordinates, count, chunk->error) : NULL;
    const gboolean screened = leaves && pairing->screen->values && isfinite(leaves->largest_norm) &&
                              !(pairing->self->link == ADIT_LINK_WARD && pairing->self->sized);
    for (gsize first = 0; leaves && first < chunk->end; first += ADIT_LANES) {
        _Alignas(64) float products[ADIT_LANES * ADIT_LANES];
        if (screened)
            adit_kernel_products_float(pairing->screen->values + first * points->dimensions,
                                       points->dimensions, leaves->vectors, leaves->norms, count,
                                       products);
        for (gsize leaf = MAX(chunk->begin, first + 1); leaf < chunk->end; leaf++) {
            const gsize i = leaf - chunk->begin;
            AditPartner *partner = &pairing->partners[leaf];
            if (screened &&
                !may_be_nearer(pairing, leaf, first, products + i * ADIT_LANES, partner->gap))
                continue;
            double gaps[ADIT_LANES];
            measure_block(pairing->self, leaf, &leaves->probes[i], first / ADIT_LANES, gaps);
            int closer = 0;
            ADIT_FOR_LANES (lane)
                closer |= -(gaps[lane] < partner->gap);
            const gsize lane = closer ? adit_argmin(gaps, MIN(ADIT_LANES, leaf - first)) : 0;
            if (gaps[lane] < partner->gap)
                *partner = (AditPartner){gaps[lane], first + lane};
        }
    }
}

static gboolean pair_leaves(AditGroups *groups, AditPartner *partners, const AditJob *job,
                            GError **error)
{
    const GapGroups *self = (GapGroups *)groups;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditScreen) screen = adit_screen_new(self->pool->all, &aside, error);
    const Pairing pairing = {self, screen, partners};
    const double work = adit_points_row_work(self->pool->all) * self->leaves;
    return screen &&
           adit_parallel_for(job, self->leaves, MIN(adit_chunk_size(work / 64, 1), ADIT_LANES),
                             pair_block, &pairing, error);
}

/* Where the group stands in a line. */
static gsize position_of(const GapGroups *self, guint32 node)
{
    if (node < self->leaves)
        return self->pool->places[node];
    gsize index = 0;
    while (self->merged[index].node != node)
        index++;
    return pool_lanes(self) + index;
}

static guint32 node_at(const GapGroups *self, gsize position)
{
    const gsize lanes = pool_lanes(self);
    return position < lanes ? self->pool->rows[position] : self->merged[position - lanes].node;
}

/* Writes the gaps of the group at @position to those before @end. */
ADIT_VECTORISED static void read_line(const GapGroups *self, gsize position, gsize end, gsize side)
{
    double *restrict line = self->lines[side];
    double *point = self->points + side * self->pool->all->dimensions;
    const AditRowPool *pool = self->pool;
    const gsize lanes = pool_lanes(self);
    gsize next = MAX(position, lanes);
    guint32 slot;
    if (position < lanes) {
        slot = pool->rows[position];
        adit_points_get(pool->all, slot, point);
        const AditProbe probe = adit_probe(pool->all->space, point);
        /* Each merged group's gap is a miss of the cache, so a few are fetched during each block.
         */
        const gsize few = MIN(self->merged_count / MAX(pool->points->blocks, 1) + 1, MOST_FETCHES);
        for (gsize first = 0; first < MIN(end, lanes); first += ADIT_LANES) {
            const gsize fetched = MIN(next + few, end);
            for (gsize i = next; i < fetched; i++)
                __builtin_prefetch(&self->merged[i - lanes].gaps[slot]);
            measure_block(self, slot, &probe, first / ADIT_LANES, line + first);
            for (; next < fetched; next++)
                line[next] = self->merged[next - lanes].gaps[slot];
        }
    } else {
        const Merged *group = &self->merged[position - lanes];
        slot = group->slot;
        for (gsize i = 0; i < lanes; i++)
            line[i] = group->gaps[pool->rows[i]];
        for (gsize i = lanes; i < position; i++)
            line[i] = group->gaps[self->merged[i - lanes].slot];
    }
    for (; next < end; next++)
        line[next] = self->merged[next - lanes].gaps[slot];
}

ADIT_VECTORISED static AditPartner nearest_in_line(const GapGroups *self, double *restrict line,
                                                   gsize end)
{
    const gsize lanes = MIN(end, pool_lanes(self));
    const double *restrict barred = self->pool->barred;
    for (gsize i = 0; i < lanes; i++)
        line[i] = barred[i] == 0 ? line[i] : HUGE_VAL;
    if (end == 0)
        return (AditPartner){HUGE_VAL};
    const gsize nearest = adit_argmin(line, end);
    return (AditPartner){line[nearest], node_at(self, nearest)};
}

static AditPartner find_partner(AditGroups *groups, guint32 node)
{
    const GapGroups *self = (GapGroups *)groups;
    const gsize position = position_of(self, node);
    read_line(self, position, position, 0);
    return nearest_in_line(self, self->lines[0], position);
}

/* Turns the first line into that of the union of two groups, which are @gap apart. */
ADIT_VECTORISED static void combine_lines(const GapGroups *self, double a_size, double b_size,
                                          double gap)
{
    const gsize end = pool_lanes(self) + self->merged_count;
    double *restrict a = self->lines[0];
    const double *restrict b = self->lines[1];
    const double share = b_size / (a_size + b_size);
    if (self->link == ADIT_LINK_COMPLETE) {
        for (gsize i = 0; i < end; i++)
            a[i] = MAX(a[i], b[i]);
    } else if (self->link == ADIT_LINK_WARD) {
        for (gsize i = 0; i < end; i++) {
            const double size = self->sizes[node_at(self, i)];
            a[i] = ((a_size + size) * a[i] + (b_size + size) * b[i] - size * gap) /
                   (a_size + b_size + size);
        }
    } else {
        const double pull = self->link == ADIT_LINK_CENTROID ? share * (1 - share) * gap : 0;
        for (gsize i = 0; i < end; i++)
            a[i] = MAX(a[i] + share * (b[i] - a[i]) - pull, 0);
    }
}

/* Takes the group out, and out of the first line. Returns its slot. */
static guint32 retire(GapGroups *self, gsize position)
{
    const gsize lanes = pool_lanes(self);
    if (position < lanes) {
        adit_row_pool_take(self->pool, self->pool->rows[position]);
        return self->pool->rows[position];
    }
    Merged *group = &self->merged[position - lanes];
    const guint32 slot = group->slot;
    const gsize after = --self->merged_count - (position - lanes);
    g_ptr_array_add(self->spare_lists, group->gaps);
    memmove(group, group + 1, after * sizeof *group);
    memmove(self->lines[0] + position, self->lines[0] + position + 1, after * sizeof(double));
    return slot;
}

static void keep_line(GapGroups *self, guint32 node, guint32 slot)
{
    GPtrArray *spare = self->spare_lists;
    double *gaps = spare->len ? g_ptr_array_steal_index(spare, spare->len - 1)
                              : self->lists + self->lists_used++ * self->list_length;
    const double *line = self->lines[0];
    /* The merged groups come last, as they have taken over the slots of leaves that have gone. */
    for (gsize i = 0; i < self->pool->points->count; i++)
        gaps[self->pool->rows[i]] = line[i];
    line += pool_lanes(self);
    for (gsize i = 0; i < self->merged_count; i++)
        gaps[self->merged[i].slot] = line[i];
    self->merged[self->merged_count++] = (Merged){node, slot, gaps};
}

static void read_sides(const Sides *sides, const AditChunk *chunk)
{
    for (gsize side = chunk->begin; side < chunk->end; side++)
        read_line(sides->self, sides->positions[side],
                  pool_lanes(sides->self) + sides->self->merged_count, side);
}

static gboolean merge(AditGroups *groups, guint32 later, AditPartner *partner, guint32 merged,
                      const AditJob *job, GError **error)
{
    GapGroups *self = (GapGroups *)groups;
    const guint32 earlier = partner->node;
    const gsize positions[] = {position_of(self, earlier), position_of(self, later)};
    const AditJob aside = adit_job_aside(job);
    const double work = (pool_lanes(self) * (adit_points_row_work(self->pool->all) + 8)) +
                        32.0 * self->merged_count;
    if (!adit_parallel_for(&aside, 2, work > WORK_FOR_TWO_THREADS ? 1 : 2, read_sides,
                           (&(Sides){self, positions}), error))
        return FALSE;
    combine_lines(self, self->sizes[earlier], self->sizes[later], partner->gap);
    self->sizes[merged] = self->sizes[earlier] + self->sizes[later];
    retire(self, positions[1]);
    keep_line(self, merged, retire(self, positions[0]));
    *partner = nearest_in_line(self, self->lines[0], pool_lanes(self) + self->merged_count - 1);
    return !adit_row_pool_is_loose(self->pool) || adit_row_pool_pack(self->pool, job, error);
}

static void free_groups(AditGroups *groups)
{
    GapGroups *self = (GapGroups *)groups;
    g_clear_pointer(&self->pool, adit_row_pool_free);
    g_free(self->merged);
    g_free(self->sizes);
    g_free(self->lines[0]);
    g_free(self->lines[1]);
    g_free(self->points);
    g_free(self->lists);
    g_ptr_array_unref(self->spare_lists);
    g_free(self);
}

AditGroups *adit_gap_groups_new(const AditPoints *points, const double *sizes, AditLink link,
                                GError **error)
{
    const gsize leaves = points->count;
    const gsize most_merged = leaves / 2 + 1;
    const gsize line_length = points->blocks * ADIT_LANES + most_merged;
    /* An odd number of cache lines keeps one slot of many lists out of one set of the cache. */
    const gsize list_length = (leaves + 15) / 16 * 16 + 8;
    GapGroups *self = g_new(GapGroups, 1);
    *self = (GapGroups){
        .groups = {pair_leaves, find_partner, merge, free_groups},
        .link = link,
        .sized = sizes != NULL,
        .leaves = leaves,
        .pool = adit_row_pool_new(points, error),
        .merged = adit_new(Merged, most_merged, error),
        .sizes = adit_new(double, 2 * leaves, error),
        .lines = {adit_new(double, line_length, error), adit_new(double, line_length, error)},
        .points = adit_new(double, (gsize)2 * points->dimensions, error),
        .lists = adit_new(double, (most_merged * list_length), error),
        .list_length = list_length,
        .spare_lists = g_ptr_array_new(),
    };
    g_autoptr(AditGroups) groups = &self->groups;
    if (!self->pool || !self->merged || !self->sizes || !self->lines[0] || !self->lines[1] ||
        !self->points || !self->lists)
        return NULL;
    for (gsize leaf = 0; leaf < leaves; leaf++)
        self->sizes[leaf] = sizes ? sizes[leaf] : 1;
    return g_steal_pointer(&groups);
}
