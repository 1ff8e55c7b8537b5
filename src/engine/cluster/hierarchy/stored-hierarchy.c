#include "engine/cluster/hierarchy/stored-hierarchy.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/base/sets.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/distance/missing.h"
#include "engine/distance/stored-points.h"

static gsize count_centres(const AditHierarchy *hierarchy)
{
    return hierarchy->divisive ? adit_hierarchy_nodes(hierarchy) : hierarchy->leaves;
}

static gboolean store_merges(const AditHierarchy *hierarchy, AditState *state, GError **error)
{
    const gsize count = hierarchy->leaves - 1;
    g_autofree double *parts = adit_new(double, 2 * count, error);
    g_autofree double *heights = adit_new(double, count, error);
    if (!parts || !heights)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        parts[2 * i] = hierarchy->merges[i].parts[0];
        parts[2 * i + 1] = hierarchy->merges[i].parts[1];
        heights[i] = hierarchy->merges[i].height;
    }
    return adit_state_put(state, "merges", parts, 2 * count, error) &&
           adit_state_put(state, "heights", heights, count, error);
}

static gboolean store_edges(const AditHierarchy *hierarchy, AditState *state, GError **error)
{
    const gsize count = hierarchy->leaves - 1;
    g_autofree double *ends = adit_new(double, 2 * count, error);
    for (gsize i = 0; ends && i < count; i++) {
        ends[2 * i] = hierarchy->edges[i].ends[0];
        ends[2 * i + 1] = hierarchy->edges[i].ends[1];
    }
    return ends && adit_state_put(state, "edges", ends, 2 * count, error) &&
           adit_state_put_indices(state, "edge ranks", (const gint32 *)hierarchy->edge_ranks, count,
                                  error);
}

gboolean adit_store_hierarchy(const AditModel *model, AditState *state, GError **error)
{
    const AditHierarchy *hierarchy = adit_as_hierarchy_model(model)->hierarchy;
    adit_state_put_number(state, "divisive", hierarchy->divisive);
    if (!store_merges(hierarchy, state, error) ||
        (hierarchy->edges && !store_edges(hierarchy, state, error)))
        return FALSE;
    if (!hierarchy->row_leaves)
        return TRUE;
    adit_state_put_number(state, "lowest cut", hierarchy->lowest_cut);
    return adit_state_put_indices(state, "row leaves", hierarchy->row_leaves, model->training->rows,
                                  error) &&
           adit_store_points(state, "centres", hierarchy->space, hierarchy->centres,
                             count_centres(hierarchy), error);
}

/* @count indices, among which is every one below @limit. */
static gint32 *get_covering(const AditState *state, const char *name, gsize count, gsize limit,
                            GError **error)
{
    g_autofree gint32 *indices = adit_state_get_indices(state, name, count, 0, limit, error);
    g_autofree guint8 *seen = adit_new(guint8, limit, error);
    if (!indices || !seen)
        return NULL;
    gsize distinct = 0;
    for (gsize i = 0; i < count; i++) {
        distinct += !seen[indices[i]];
        seen[indices[i]] = TRUE;
    }
    return distinct == limit || adit_state_damaged(name, error) ? g_steal_pointer(&indices) : NULL;
}

/* They make a tree if every node but the root is a part of one merge, which comes after it. */
static gboolean restore_merges(AditHierarchy *hierarchy, const AditState *state, GError **error)
{
    const gsize count = hierarchy->leaves - 1;
    g_autofree gint32 *parts = get_covering(state, "merges", 2 * count, 2 * count, error);
    const double *heights = adit_state_get(state, "heights", count, error);
    if (!parts || !heights)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        if ((gsize)MAX(parts[2 * i], parts[2 * i + 1]) >= hierarchy->leaves + i)
            return adit_state_damaged("merges", error);
        if (!(heights[i] >= 0))
            return adit_state_damaged("heights", error);
        hierarchy->merges[i] = (AditMerge){{parts[2 * i], parts[2 * i + 1]}, heights[i]};
    }
    return TRUE;
}

static gboolean restore_spanning_tree(AditHierarchy *hierarchy, const AditState *state,
                                      GError **error)
{
    const gsize count = hierarchy->leaves - 1;
    g_autofree gint32 *ends =
        adit_state_get_indices(state, "edges", 2 * count, 0, hierarchy->leaves, error);
    g_autofree guint32 *parents = adit_permutation(hierarchy->leaves, NULL, error);
    hierarchy->edge_ranks = (guint32 *)get_covering(state, "edge ranks", count, count, error);
    hierarchy->edges = adit_new(AditEdge, count, error);
    if (!ends || !parents || !hierarchy->edge_ranks || !hierarchy->edges)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const AditEdge edge = hierarchy->edges[i] = (AditEdge){{ends[2 * i], ends[2 * i + 1]}};
        if (adit_set_root(parents, edge.ends[0]) == adit_set_root(parents, edge.ends[1]))
            return adit_state_damaged("edges", error);
        adit_set_unite(parents, edge.ends[0], edge.ends[1]);
    }
    return TRUE;
}

/* Returns NULL if @space is NULL. */
static AditHierarchy *restore_tree(const AditSpace *space, gsize leaves, const AditState *state,
                                   GError **error)
{
    g_autoptr(AditHierarchy) hierarchy = space ? adit_hierarchy_new(space, leaves, error) : NULL;
    double divisive;
    if (!hierarchy || !adit_state_read(state, "divisive", &divisive, 1, error) ||
        !restore_merges(hierarchy, state, error) ||
        (adit_report_find(state, "edges") && !restore_spanning_tree(hierarchy, state, error)))
        return NULL;
    hierarchy->divisive = divisive != 0;
    return g_steal_pointer(&hierarchy);
}

AditModel *adit_restore_hierarchy_of_rows(const AditSettings *settings, const AditTable *table,
                                          const AditState *state, const AditJob *job,
                                          GError **error)
{
    g_autoptr(AditSpace) space =
        adit_space_new(settings, table, adit_settings_missing(settings), job, error);
    g_autoptr(AditHierarchy) hierarchy = restore_tree(space, table->rows, state, error);
    if (hierarchy && hierarchy->divisive && !hierarchy->edges) {
        adit_state_damaged("edges", error);
        return NULL;
    }
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static gboolean restore_pieces(AditHierarchy *hierarchy, gsize rows, const AditState *state,
                               GError **error)
{
    const gsize count = count_centres(hierarchy);
    if (hierarchy->divisive && hierarchy->edges)
        return adit_state_damaged("edges", error);
    hierarchy->row_leaves = get_covering(state, "row leaves", rows, hierarchy->leaves, error);
    hierarchy->centres = adit_new(double, (count * hierarchy->space->dimensions), error);
    return hierarchy->row_leaves && hierarchy->centres &&
           adit_restore_points(state, "centres", hierarchy->space, hierarchy->centres, count,
                               error) &&
           adit_state_read(state, "lowest cut", &hierarchy->lowest_cut, 1, error);
}

AditModel *adit_restore_hierarchy_of_pieces(const AditSettings *settings, const AditTable *table,
                                            const AditState *state, const AditJob *job,
                                            GError **error)
{
    g_autoptr(AditSpace) space = adit_space_new(settings, table, ADIT_MISSING_IMPUTE, job, error);
    g_autoptr(AditHierarchy) hierarchy =
        restore_tree(space, adit_state_length(state, "heights") + 1, state, error);
    return hierarchy && restore_pieces(hierarchy, table->rows, state, error)
               ? adit_hierarchy_model_new(settings, table, hierarchy, job, error)
               : NULL;
}
