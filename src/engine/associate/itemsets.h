/* Frequent item sets, as a prefix tree. Immutable once it is mined. */
#pragma once

#include "engine/associate/items.h"

#define ADIT_MAX_ITEMSETS 20000000

/* Every subset of a frequent set is frequent, so a longer set would break the limit above. */
#define ADIT_MAX_SET_SIZE 24

/* A set is known by its node, which adds one item to its parent's set. Node 0 is the empty set.
 * Ranks fall along a path and rise among siblings. Where a node lies depends on the threads. */
typedef struct {
    guint32 rank;
    guint32 count; /* rows */
    guint32 parent;
    guint32 children; /* the first */
    guint32 child_count;
} AditSetNode;

typedef struct {
    AditSetNode *nodes;
    gsize node_limit; /* every node is below this; some below it are unused */
    guint32 min_count;
    guint max_size;
    guint32 *items; /* by rank */
    guint item_count;
} AditItemsets;

AditItemsets *adit_itemsets_ref(const AditItemsets *sets);
void adit_itemsets_unref(AditItemsets *sets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditItemsets, adit_itemsets_unref)

/* The first of the nodes from @begin up to @end, which are siblings, whose rank reaches @rank. */
static inline guint32 adit_itemsets_seek(const AditItemsets *sets, guint32 begin, guint32 end,
                                         guint32 rank)
{
    for (guint32 span = end - begin; span > 1;) {
        const guint32 half = span / 2;
        begin += sets->nodes[begin + half - 1].rank < rank ? half : 0;
        span -= half;
    }
    return begin;
}

/* The child of @node with @rank, which must be there. */
static inline guint32 adit_itemsets_child(const AditItemsets *sets, guint32 node, guint32 rank)
{
    const AditSetNode *parent = &sets->nodes[node];
    return node == 0 ? parent->children + rank
                     : adit_itemsets_seek(sets, parent->children,
                                          parent->children + parent->child_count, rank);
}

/* Writes the items of @node in ascending order, and returns how many. */
guint adit_itemsets_items(const AditItemsets *sets, guint32 node, guint32 *items);

/* A set during a walk. */
typedef struct {
    guint size;
    guint32 count;
    const guint32 *ranks;    /* falling */
    const guint32 *prefixes; /* the node of the first i ranks, for i up to the size */
    const guint32 *without;  /* the node of the set without its i-th rank */
} AditSetPath;

/* The node of the ranks of @path that @mask has a bit for. */
guint32 adit_itemsets_subset(const AditItemsets *sets, const AditSetPath *path, guint32 mask);

typedef gboolean (*AditSetVisitor)(gpointer context, const AditSetPath *path, GError **error);

/* Which of the frequent sets are wanted. */
typedef enum {
    ADIT_SETS_FREQUENT,
    ADIT_SETS_CLOSED,  /* no superset is in as many rows */
    ADIT_SETS_MAXIMAL, /* no superset is frequent */
} AditSetKind;

typedef struct {
    guint32 min_count;
    guint max_size;
    AditSetKind kind;
    /* If set, a bit for each requirement that an item meets; a set must meet all of `required`. */
    const guint64 *requirements;
    guint64 required;
    guint longest_visited; /* if not 0; longer sets still decide which are closed or maximal */
} AditSetFilter;

/* Visits the sets that pass @filter in a fixed order, until the visitor fails. */
gboolean adit_itemsets_walk(const AditItemsets *sets, const AditSetFilter *filter,
                            AditSetVisitor visit, gpointer context, const AditJob *job,
                            GError **error);
