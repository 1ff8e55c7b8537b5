#include "engine/classify/instance/prototype-store.h"

#include "engine/base/memory.h"
#include "engine/classify/instance/lazy-model.h"

#include <math.h>

AditPrototypeStore *adit_prototype_store_new(const AditPoints *points, guint classes,
                                             GError **error)
{
    AditShelf *shelves = adit_new(AditShelf, classes, error);
    if (!shelves)
        return NULL;
    AditPrototypeStore *store = g_new(AditPrototypeStore, 1);
    *store =
        (AditPrototypeStore){adit_space_ref(points->space), points->has_missing, classes, shelves};
    return store;
}

void adit_prototype_store_free(AditPrototypeStore *store)
{
    for (guint c = 0; c < store->classes; c++) {
        g_free(store->shelves[c].rows);
        g_free(store->shelves[c].merits);
        g_free(store->shelves[c].blocks);
        g_free(store->shelves[c].squared_weights);
    }
    adit_space_unref(store->space);
    g_free(store->shelves);
    g_free(store);
}

static double *point_at(const AditPrototypeStore *store, guint class, gsize place)
{
    const gsize lane = place % ADIT_LANES;
    return store->shelves[class].blocks + (place - lane) * store->space->dimensions + lane;
}

const double *adit_prototype_store_point(const AditPrototypeStore *store, guint class, gsize place)
{
    return point_at(store, class, place);
}

gboolean adit_prototype_store_add(AditPrototypeStore *store, guint class, guint32 row,
                                  const double *point, GError **error)
{
    AditShelf *shelf = &store->shelves[class];
    const gsize dimensions = store->space->dimensions;
    if (shelf->count == shelf->capacity) {
        const gsize capacity = MAX(2 * shelf->capacity, ADIT_LANES);
        if (!adit_resize(shelf->rows, capacity, error) ||
            !adit_resize(shelf->merits, capacity, error) ||
            !adit_resize(shelf->blocks, capacity * dimensions, error))
            return FALSE;
        for (gsize i = shelf->capacity * dimensions; i < capacity * dimensions; i++)
            shelf->blocks[i] = 0;
        shelf->capacity = capacity;
    }
    double *stored = point_at(store, class, shelf->count);
    for (gsize d = 0; d < dimensions; d++)
        stored[d * ADIT_LANES] = point[d];
    shelf->merits[shelf->count] = 0;
    shelf->rows[shelf->count++] = row;
    store->count++;
    return TRUE;
}

void adit_prototype_store_remove(AditPrototypeStore *store, guint class, gsize place)
{
    AditShelf *shelf = &store->shelves[class];
    const gsize last = --shelf->count;
    store->count--;
    shelf->rows[place] = shelf->rows[last];
    shelf->merits[place] = shelf->merits[last];
    for (gsize d = 0; d < store->space->dimensions; d++)
        point_at(store, class, place)[d * ADIT_LANES] =
            point_at(store, class, last)[d * ADIT_LANES];
}

ADIT_VECTORISED static void divide_by_known(const double *block, const double *point,
                                            gsize dimensions, double *costs)
{
    double known[ADIT_LANES] = {0};
    for (gsize d = 0; d < dimensions; d++)
        ADIT_FOR_LANES (lane)
            known[lane] += isnan(block[d * ADIT_LANES + lane] + point[d]) ? 0 : 1;
    ADIT_FOR_LANES (lane)
        costs[lane] = known[lane] > 0 ? costs[lane] * (dimensions / known[lane]) : G_MAXDOUBLE;
}

void adit_prototype_store_costs(const AditPrototypeStore *store, guint class, const double *point,
                                double *costs)
{
    const AditSpace *space = store->space;
    const AditShelf *shelf = &store->shelves[class];
    gboolean has_missing = store->has_missing;
    for (gsize d = 0; d < space->dimensions; d++)
        has_missing |= isnan(point[d]);
    for (gsize first = 0; first < shelf->count; first += ADIT_LANES) {
        const double *block = point_at(store, class, first);
        if (shelf->squared_weights)
            adit_space_weighted_block_costs(space, block, store->has_missing, point,
                                            shelf->squared_weights, costs + first);
        else
            adit_space_block_costs(space, block, store->has_missing, point, costs + first);
        if (has_missing && space->missing == ADIT_MISSING_SKIP)
            divide_by_known(block, point, space->dimensions, costs + first);
    }
}

void adit_prototype_store_consider(const AditPrototypeStore *store, guint class,
                                   const double *costs, double bar, AditNearestPrototype *best)
{
    const AditShelf *shelf = &store->shelves[class];
    double least = best->place < 0 ? HUGE_VAL : best->cost;
    for (gsize i = adit_next_at_most(costs, 0, shelf->count, least); i < shelf->count;
         i = adit_next_at_most(costs, i + 1, shelf->count, least)) {
        if (shelf->merits[i] > bar && (best->place < 0 || costs[i] < least)) {
            least = costs[i];
            *best = (AditNearestPrototype){class, i, least};
        }
    }
}
