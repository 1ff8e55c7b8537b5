/* A binary tree over the rows, or over small pieces of them, that can be cut anywhere. */
#pragma once

#include "engine/distance/space.h"

/* Nodes are numbered from the leaves up: merge i makes node `leaves` + i out of two lower ones. */
typedef struct {
    guint32 parts[2];
    double height;
} AditMerge;

typedef struct {
    guint32 ends[2];
} AditEdge;

/* Immutable once it is in a model. */
typedef struct {
    AditSpace *space;
    gsize leaves;
    AditMerge *merges;   /* `leaves` - 1; only centroid linkage lets the heights dip */
    AditEdge *edges;     /* of a spanning tree: the two leaves behind each merge; else NULL */
    guint32 *edge_ranks; /* with `edges`: how many the tree had before it grew each one */
    gint32 *row_leaves;  /* each row's leaf; NULL if the leaves are the rows */
    double *centres;     /* with `row_leaves`: of each leaf, or if divisive of each node */
    gboolean divisive;   /* it was grown from the root down */
    double lowest_cut;   /* a cut below this height needs finer leaves */
} AditHierarchy;

/* A hierarchy whose merges are yet to be filled in. */
AditHierarchy *adit_hierarchy_new(const AditSpace *space, gsize leaves, GError **error);
AditHierarchy *adit_hierarchy_ref(const AditHierarchy *hierarchy);
void adit_hierarchy_unref(AditHierarchy *hierarchy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditHierarchy, adit_hierarchy_unref)

static inline gsize adit_hierarchy_nodes(const AditHierarchy *hierarchy)
{
    return 2 * hierarchy->leaves - 1;
}

static inline gsize adit_hierarchy_leaf(const AditHierarchy *hierarchy, gsize row)
{
    return hierarchy->row_leaves ? (gsize)hierarchy->row_leaves[row] : row;
}

static inline double adit_hierarchy_height(const AditHierarchy *hierarchy, gsize node)
{
    return node < hierarchy->leaves ? 0 : hierarchy->merges[node - hierarchy->leaves].height;
}

/* What the heights measure, translated. */
const char *adit_hierarchy_height_title(const AditHierarchy *hierarchy);

/* How many of the @rows each node holds. Free with g_free(). */
guint32 *adit_hierarchy_sizes(const AditHierarchy *hierarchy, gsize rows, GError **error);

/* How many clusters are left by the merges up to and including @height. */
gsize adit_hierarchy_count_at(const AditHierarchy *hierarchy, double height);

/* The height midway between the merges that a cut into @count clusters keeps and undoes. */
double adit_hierarchy_height_of(const AditHierarchy *hierarchy, gsize count);

/* Undoes the last @count - 1 merges and returns each node's cluster, ADIT_NOISE above the cut.
 * Clusters are numbered by their first of the @rows. Free with g_free(). */
gint32 *adit_hierarchy_cut(const AditHierarchy *hierarchy, gsize count, gsize rows, GError **error);
