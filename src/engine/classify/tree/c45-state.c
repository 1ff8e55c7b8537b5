/* A C4.5 tree in a workspace. Each series has the nodes in preorder: "columns" (-1 at a leaf),
 * "thresholds", "weights", and "counts" with a value for each class. A nominal column has a child
 * for each label, and a numeric one two. */
#include "engine/classify/tree/c45.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

typedef struct {
    const AditModel *model;
    gsize count;
    gsize next;
    const gint32 *columns;
    const double *thresholds;
    const double *weights;
    const double *counts;
} Reader;

gboolean adit_c45_store(const AditModel *model, AditState *state, GError **error)
{
    g_autoptr(GArray) places = adit_tree_places(adit_as_tree_model(model));
    const gsize count = places->len;
    g_autofree gint32 *columns = adit_new(gint32, count, error);
    g_autofree double *thresholds = adit_new(double, count, error);
    g_autofree double *weights = adit_new(double, count, error);
    g_autofree double *counts = adit_new(double, count * model->outputs, error);
    if (!columns || !thresholds || !weights || !counts)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const AditDecision *node = g_array_index(places, AditDecisionPlace, i).node;
        columns[i] = node->test == ADIT_TREE_LEAF ? -1 : (gint32)node->column;
        thresholds[i] = node->test == ADIT_TREE_AT_MOST ? node->value : 0;
        weights[i] = node->weight;
        memcpy(counts + i * model->outputs, node->counts, model->outputs * sizeof *counts);
    }
    return adit_state_put_indices(state, "columns", columns, count, error) &&
           adit_state_put(state, "thresholds", thresholds, count, error) &&
           adit_state_put(state, "weights", weights, count, error) &&
           adit_state_put(state, "counts", counts, count * model->outputs, error);
}

static gboolean are_weights(const double *values, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if (!(values[i] >= 0 && isfinite(values[i])))
            return FALSE;
    return TRUE;
}

static gboolean read_node(Reader *reader, AditDecision *node, guint depth, GError **error)
{
    if (reader->next == reader->count || depth > ADIT_C45_MOST_LEVELS)
        return adit_state_damaged("columns", error);
    const guint outputs = reader->model->outputs;
    const gsize index = reader->next++;
    node->weight = reader->weights[index];
    memcpy(node->counts, reader->counts + index * outputs, outputs * sizeof *node->counts);
    if (reader->columns[index] < 0)
        return TRUE;
    node->column = reader->columns[index];
    node->value = reader->thresholds[index];
    const AditAttribute *attribute = reader->model->training->attributes[node->column];
    const guint children = attribute->labels ? adit_labels_count(attribute->labels) : 2;
    if (attribute->role != ADIT_ROLE_INPUT || children == 0 ||
        children > reader->count - reader->next)
        return adit_state_damaged("columns", error);
    if (!isfinite(node->value))
        return adit_state_damaged("thresholds", error);
    node->test = attribute->labels ? ADIT_TREE_LABELS : ADIT_TREE_AT_MOST;
    if (!adit_tree_node_branch(node, children, outputs, error))
        return FALSE;
    for (guint i = 0; i < children; i++)
        if (!read_node(reader, &node->children[i], depth + 1, error))
            return FALSE;
    return TRUE;
}

gboolean adit_c45_restore(AditTreeModel *self, const AditState *state, GError **error)
{
    const AditModel *model = &self->model;
    const gsize count = adit_state_length(state, "columns");
    g_autofree gint32 *columns =
        adit_state_get_indices(state, "columns", count, -1, model->training->columns, error);
    Reader reader = {model,
                     count,
                     0,
                     columns,
                     adit_state_get(state, "thresholds", count, error),
                     adit_state_get(state, "weights", count, error),
                     adit_state_get(state, "counts", count * model->outputs, error)};
    if (!columns || !reader.thresholds || !reader.weights || !reader.counts)
        return FALSE;
    if (!are_weights(reader.weights, count))
        return adit_state_damaged("weights", error);
    if (!are_weights(reader.counts, count * model->outputs))
        return adit_state_damaged("counts", error);
    return read_node(&reader, &self->root, 0, error) &&
           (reader.next == count || adit_state_damaged("columns", error));
}
