/* A network in a workspace: the columns at the two ends of each arc, in "arc_parents" and
 * "arc_children". The intervals and the tables follow from the rows without any search. */
#include "engine/classify/bayes/network-private.h"

#include "engine/base/memory.h"

gboolean adit_network_store(const AditModel *model, AditState *state, GError **error)
{
    const AditNetwork *self = adit_as_network(model);
    gsize count = 0;
    for (guint i = 0; i < self->node_count; i++)
        count += self->nodes[i].parent_count;
    g_autofree gint32 *parents = adit_new(gint32, count, error);
    g_autofree gint32 *children = adit_new(gint32, count, error);
    if (!parents || !children)
        return FALSE;
    for (gsize i = 0, arc = 0; i < self->node_count; i++) {
        for (guint j = 0; j < self->nodes[i].parent_count; j++, arc++) {
            parents[arc] = self->nodes[self->nodes[i].parents[j]].column;
            children[arc] = self->nodes[i].column;
        }
    }
    return adit_state_put_indices(state, "arc_parents", parents, count, error) &&
           adit_state_put_indices(state, "arc_children", children, count, error);
}

/* Only the class, as a sole parent, may make a table larger than a search would. */
static gboolean add_arc(AditNetwork *self, guint parent, guint child)
{
    AditNetworkNode *node = &self->nodes[child];
    if (node->parent_count == ADIT_NETWORK_MOST_PARENTS || adit_network_has_parent(node, parent))
        return FALSE;
    node->parents[node->parent_count++] = parent;
    return (node->parent_count == 1 && parent == self->class_node) ||
           (double)adit_network_lines(self, node) * node->values <= ADIT_NETWORK_MOST_CELLS;
}

gboolean adit_network_restore_arcs(AditNetwork *self, const AditState *state, GError **error)
{
    const guint columns = self->table->columns;
    const gsize count = adit_state_length(state, "arc_parents");
    g_autofree gint32 *parents =
        adit_state_get_indices(state, "arc_parents", count, 0, columns, error);
    g_autofree gint32 *children =
        adit_state_get_indices(state, "arc_children", count, 0, columns, error);
    g_autofree guint *nodes = adit_new(guint, columns, error); /* 1 + each column's node, or 0 */
    if (!parents || !children || !nodes)
        return FALSE;
    for (guint i = 0; i < self->node_count; i++)
        nodes[self->nodes[i].column] = i + 1;
    gsize searched = 0;
    for (gsize arc = 0; arc < count; arc++) {
        searched += parents[arc] != self->table->class_column;
        if (!nodes[parents[arc]] || !nodes[children[arc]] ||
            searched > (ADIT_NETWORK_MOST_SEARCHED + 1UL) * ADIT_NETWORK_MOST_PARENTS ||
            !add_arc(self, nodes[parents[arc]] - 1, nodes[children[arc]] - 1))
            return adit_state_damaged("arc_parents", error);
    }
    return TRUE;
}
