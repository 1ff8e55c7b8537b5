#include "engine/cluster/hierarchy/hierarchy.h"

#include "engine/base/memory.h"
#include "engine/scheme/model.h"

#include <math.h>

AditHierarchy *adit_hierarchy_new(const AditSpace *space, gsize leaves, GError **error)
{
    g_autoptr(AditHierarchy) hierarchy = g_atomic_rc_box_new0(AditHierarchy);
    hierarchy->space = adit_space_ref(space);
    hierarchy->leaves = leaves;
    hierarchy->merges = adit_new(AditMerge, leaves - 1, error);
    return hierarchy->merges ? g_steal_pointer(&hierarchy) : NULL;
}

AditHierarchy *adit_hierarchy_ref(const AditHierarchy *hierarchy)
{
    return g_atomic_rc_box_acquire((AditHierarchy *)hierarchy);
}

static void clear_hierarchy(AditHierarchy *hierarchy)
{
    adit_space_unref(hierarchy->space);
    g_free(hierarchy->merges);
    g_free(hierarchy->edges);
    g_free(hierarchy->edge_ranks);
    g_free(hierarchy->row_leaves);
    g_free(hierarchy->centres);
}

void adit_hierarchy_unref(AditHierarchy *hierarchy)
{
    g_atomic_rc_box_release_full(hierarchy, (GDestroyNotify)clear_hierarchy);
}

const char *adit_hierarchy_height_title(const AditHierarchy *hierarchy)
{
    if (!hierarchy->divisive)
        return _("Distance");
    return hierarchy->edges ? _("Length of the edge") : _("Error of the cluster");
}

guint32 *adit_hierarchy_sizes(const AditHierarchy *hierarchy, gsize rows, GError **error)
{
    guint32 *sizes = adit_new(guint32, adit_hierarchy_nodes(hierarchy), error);
    for (gsize row = 0; sizes && row < rows; row++)
        sizes[adit_hierarchy_leaf(hierarchy, row)]++;
    for (gsize i = 0; sizes && i + 1 < hierarchy->leaves; i++)
        sizes[hierarchy->leaves + i] =
            sizes[hierarchy->merges[i].parts[0]] + sizes[hierarchy->merges[i].parts[1]];
    return sizes;
}

/* A merge that dips lies above the higher one before it, so it is undone with that one. */
gsize adit_hierarchy_count_at(const AditHierarchy *hierarchy, double height)
{
    gsize kept = 0;
    while (kept + 1 < hierarchy->leaves && hierarchy->merges[kept].height <= height)
        kept++;
    return hierarchy->leaves - kept;
}

double adit_hierarchy_height_of(const AditHierarchy *hierarchy, gsize count)
{
    const gsize kept = hierarchy->leaves - count;
    double below = hierarchy->lowest_cut;
    for (gsize i = 0; i < kept; i++)
        below = fmax(below, hierarchy->merges[i].height);
    return count == 1 ? below : (below + hierarchy->merges[kept].height) / 2;
}

gint32 *adit_hierarchy_cut(const AditHierarchy *hierarchy, gsize count, gsize rows, GError **error)
{
    const gsize nodes = adit_hierarchy_nodes(hierarchy);
    const gsize below_cut = nodes - (count - 1);
    g_autofree guint32 *tops = adit_new(guint32, below_cut, error);
    g_autofree gint32 *clusters = adit_new(gint32, nodes, error);
    if (!tops || !clusters)
        return NULL;
    for (gsize node = 0; node < nodes; node++)
        clusters[node] = ADIT_NOISE;
    for (gsize node = 0; node < below_cut; node++)
        tops[node] = node;
    for (gsize node = below_cut; node-- > hierarchy->leaves;)
        for (int side = 0; side < 2; side++)
            tops[hierarchy->merges[node - hierarchy->leaves].parts[side]] = tops[node];

    gint32 numbered = 0;
    for (gsize row = 0; row < rows && (gsize)numbered < count; row++) {
        const guint32 top = tops[adit_hierarchy_leaf(hierarchy, row)];
        if (clusters[top] == ADIT_NOISE)
            clusters[top] = numbered++;
    }
    for (gsize node = 0; node < below_cut; node++)
        clusters[node] = clusters[tops[node]];
    return g_steal_pointer(&clusters);
}
