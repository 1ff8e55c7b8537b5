#include "engine/distance/neighbours/gatherer.h"

#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 64,
    INSERTION_SORT_LIMIT = 32,
};

/* A vaguer estimate would hold the bound up and let many rows through. */
#define USEFUL_WIDTH 0.05

gboolean adit_gatherer_init(AditGatherer *self, const AditPoints *points, const AditReach *reach,
                            GError **error)
{
    *self = (AditGatherer){points, reach, .capacity = FIRST_CAPACITY};
    self->k = reach->k < points->count ? reach->k : 0;
    self->point = adit_new(double, points->dimensions, error);
    self->ceilings = adit_new(double, self->k, error);
    self->items = adit_new(AditNeighbour, self->capacity, error);
    return self->point && self->ceilings && self->items;
}

void adit_gatherer_clear(AditGatherer *self)
{
    g_free(self->point);
    g_free(self->ceilings);
    g_free(self->items);
}

void adit_gatherer_begin(AditGatherer *self, const AditPoints *queries, gsize query, GError **error)
{
    adit_points_get(queries, query, self->point);
    self->probe = adit_probe(queries->space, self->point);
    self->self = self->reach->skip_self ? query : G_MAXSIZE;
    self->bound = self->reach->bounded ? self->reach->max_cost : HUGE_VAL;
    self->ceiling_count = self->count = 0;
    self->estimated = FALSE;
    self->error = error;
}

static void lower_bound_with(AditGatherer *self, double ceiling)
{
    double *heap = self->ceilings;
    gsize hole = 0;
    if (self->ceiling_count < self->k) {
        for (hole = self->ceiling_count++; hole > 0 && heap[(hole - 1) / 2] < ceiling;
             hole = (hole - 1) / 2)
            heap[hole] = heap[(hole - 1) / 2];
    } else if (ceiling < heap[0]) {
        for (gsize child = 1; child < self->k; hole = child, child = 2 * child + 1) {
            child += child + 1 < self->k && heap[child + 1] > heap[child];
            if (heap[child] <= ceiling)
                break;
            heap[hole] = heap[child];
        }
    } else {
        return;
    }
    heap[hole] = ceiling;
    if (self->ceiling_count == self->k)
        self->bound = MIN(self->bound, heap[0]);
}

static void drop_beyond_bound(AditGatherer *self)
{
    gsize kept = 0;
    for (gsize i = 0; i < self->count; i++) {
        self->items[kept] = self->items[i];
        kept += self->items[i].cost <= self->bound;
    }
    self->count = kept;
}

static gboolean make_room(AditGatherer *self)
{
    drop_beyond_bound(self);
    if (2 * self->count <= self->capacity)
        return TRUE;
    if (!adit_resize(self->items, 2 * self->capacity, self->error))
        return FALSE;
    self->capacity *= 2;
    return TRUE;
}

static inline void keep(AditGatherer *self, guint32 row, double low, double high)
{
    if (!(low <= self->bound) || row == self->self ||
        (self->count == self->capacity && !make_room(self)))
        return;
    self->items[self->count++] = (AditNeighbour){low, row};
    if (self->k > 0)
        lower_bound_with(self, high);
}

void adit_gatherer_offer(AditGatherer *self, guint32 row, double cost)
{
    keep(self, row, cost, cost);
}

void adit_gatherer_offer_estimate(AditGatherer *self, guint32 row, double low, double high)
{
    /* Most candidates are displaced later, so their exact costs are never needed. */
    if (high - low < USEFUL_WIDTH * low) {
        self->estimated = TRUE;
        keep(self, row, low, high);
    } else if (!(low > self->bound)) {
        adit_gatherer_offer(self, row, adit_points_cost(self->points, row, &self->probe));
    }
}

ADIT_VECTORISED void adit_gatherer_offer_block(AditGatherer *self, const double *costs, int lanes,
                                               const guint32 *rows, gsize first)
{
    guint64 within = 0;
    for (guint64 lane = 0; lane < ADIT_LANES; lane++)
        within |= (guint64)(costs[lane] <= self->bound) << lane;
    for (within &= (G_GUINT64_CONSTANT(1) << lanes) - 1; within; within &= within - 1) {
        const int lane = __builtin_ctzll(within);
        keep(self, rows ? rows[lane] : first + lane, costs[lane], costs[lane]);
    }
}

static int compare_neighbours(const void *first, const void *second)
{
    const AditNeighbour *a = first;
    const AditNeighbour *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static void sort_neighbours(AditNeighbour *items, gsize count)
{
    if (count > INSERTION_SORT_LIMIT) {
        qsort(items, count, sizeof *items, compare_neighbours);
        return;
    }
    for (gsize i = 1; i < count; i++) {
        const AditNeighbour item = items[i];
        gsize hole = i;
        for (; hole > 0 && compare_neighbours(&item, &items[hole - 1]) < 0; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

void adit_gatherer_finish(AditGatherer *self)
{
    if (self->k > 0)
        drop_beyond_bound(self);
    if (self->estimated) {
        for (gsize i = 0; i < self->count; i++)
            self->items[i].cost = adit_points_cost(self->points, self->items[i].row, &self->probe);
        drop_beyond_bound(self);
    }
    if (self->reach->k > 0)
        sort_neighbours(self->items, self->count);
    while (self->k > 0 && self->count > self->k &&
           self->items[self->count - 1].cost > self->items[self->k - 1].cost)
        self->count--;
}
