#include "engine/classify/tree/tree.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/classify/tree/c45.h"

#include <math.h>

typedef struct {
    const AditTreeModel *self;
    const AditTable *table;
    double *predictions;
} Query;

gboolean adit_tree_node_branch(AditDecision *node, guint count, guint outputs, GError **error)
{
    if (!(node->children = adit_new(AditDecision, count, error)))
        return FALSE;
    node->child_count = count;
    for (guint i = 0; i < count; i++)
        if (!(node->children[i].counts = adit_new(double, outputs, error)))
            return FALSE;
    return TRUE;
}

void adit_tree_node_add(AditDecision *node, const AditModel *model, const double *tally)
{
    const gboolean numeric = !adit_table_class(model->training)->labels;
    for (guint c = 0; c < model->outputs; c++) {
        node->weight += tally[c];
        node->counts[c] += tally[c + numeric];
    }
}

void adit_tree_node_cut(AditDecision *node)
{
    for (guint i = 0; i < node->child_count; i++) {
        adit_tree_node_cut(&node->children[i]);
        g_free(node->children[i].counts);
    }
    g_clear_pointer(&node->children, g_free);
    node->child_count = 0;
    node->test = ADIT_TREE_LEAF;
}

gint adit_tree_node_choose(const AditDecision *node, double value)
{
    if (isnan(value))
        return node->missing_branch ? (gint)node->child_count - 1 : -1;
    if (node->test == ADIT_TREE_AT_MOST)
        return value > node->value;
    if (node->test == ADIT_TREE_ONE_LABEL)
        return value != node->value;
    if (node->test == ADIT_TREE_LABELS)
        return (gint)value;
    guint low = 0;
    for (guint end = node->child_count - node->missing_branch; end - low > 1;) {
        const guint middle = low + (end - low) / 2;
        if (value >= node->children[middle].start)
            low = middle;
        else
            end = middle;
    }
    return low;
}

/* A leaf that no training row reached answers as its parent would. */
static const AditDecision *speaker(const AditTreeModel *self, const AditDecision *node,
                                   const AditDecision *parent)
{
    return node->weight > 0 || !parent || self->leaf_rule == ADIT_LEAF_MAJORITY ? node : parent;
}

double adit_tree_node_prediction(const AditTreeModel *self, const AditDecision *node,
                                 const AditDecision *parent)
{
    node = speaker(self, node, parent);
    return adit_table_class(self->model.training)->labels
               ? adit_argmax(node->counts, self->model.outputs)
               : node->counts[0] / node->weight;
}

static void descend(const Query *query, gsize row, const AditDecision *node,
                    const AditDecision *parent, double share)
{
    while (node->test != ADIT_TREE_LEAF) {
        const gint branch =
            adit_tree_node_choose(node, adit_table_value(query->table, row, node->column));
        if (branch < 0) {
            for (guint i = 0; i < node->child_count; i++)
                if (node->children[i].weight > 0)
                    descend(query, row, &node->children[i], node,
                            share * node->children[i].weight / node->weight);
            return;
        }
        parent = node;
        node = &node->children[branch];
    }
    const AditTreeModel *self = query->self;
    const guint outputs = self->model.outputs;
    double *prediction = query->predictions + row * outputs;
    const double added = self->leaf_rule == ADIT_LEAF_LAPLACE;
    node = speaker(self, node, parent);
    if (self->leaf_rule == ADIT_LEAF_MAJORITY)
        prediction[adit_argmax(node->counts, outputs)] += share;
    else
        for (guint c = 0; c < outputs; c++)
            prediction[c] += share * (node->counts[c] + added) / (node->weight + added * outputs);
}

static void predict_rows(const Query *query, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++)
        descend(query, row, &query->self->root, NULL, 1);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const Query query = {adit_as_tree_model(model), table, predictions};
    return adit_parallel_for(job, table->rows, 1024, predict_rows, &query, error);
}

static void clear(AditModel *model)
{
    AditDecision *root = &((AditTreeModel *)model)->root;
    adit_tree_node_cut(root);
    g_free(root->counts);
}

static const AditModelClass model_class = {sizeof(AditTreeModel), clear, predict,
                                           .describe = adit_tree_describe, .store = adit_c45_store};

AditModel *adit_tree_model_new(const AditSettings *settings, const AditTable *table,
                               AditLeafRule leaf_rule, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&model_class, settings, table);
    AditTreeModel *self = (AditTreeModel *)model;
    self->leaf_rule = leaf_rule;
    self->root.counts = adit_new(double, model->outputs, error);
    return self->root.counts ? g_steal_pointer(&model) : NULL;
}

const AditTreeModel *adit_as_tree_model(const AditModel *model)
{
    return model->class == &model_class ? (const AditTreeModel *)model : NULL;
}
