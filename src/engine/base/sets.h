/* Disjoint sets, as a forest in which each item names its parent and a root names itself. Several
 * threads may work on one forest at once. */
#pragma once

#include <glib.h>

/* The root of @item's set. Halves the path on the way, so that later calls are quick. */
static inline guint32 adit_set_root(guint32 *parents, guint32 item)
{
    for (;;) {
        const guint32 parent = __atomic_load_n(&parents[item], __ATOMIC_RELAXED);
        const guint32 grandparent = __atomic_load_n(&parents[parent], __ATOMIC_RELAXED);
        if (grandparent == parent)
            return parent;
        __atomic_store_n(&parents[item], grandparent, __ATOMIC_RELAXED);
        item = grandparent;
    }
}

/* Unites the sets of @a and @b under the lower of their roots, which it returns. */
static inline guint32 adit_set_unite(guint32 *parents, guint32 a, guint32 b)
{
    for (;;) {
        a = adit_set_root(parents, a);
        b = adit_set_root(parents, b);
        guint32 higher = MAX(a, b);
        if (a == b || __atomic_compare_exchange_n(&parents[higher], &higher, MIN(a, b), FALSE,
                                                  __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return MIN(a, b);
    }
}
