/* Error-based pruning: a subtree gives way to a leaf, or to its largest branch, if a pessimistic
 * estimate of that one's errors is no worse. */
#include "engine/classify/tree/c45.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

/* The simpler tree wins unless it is worse by this many errors. */
static const double ALLOWANCE = 0.1 + 1e-6;

/* Each raise prunes the whole branch again, which on a long chain of tests takes cubic time. So a
 * branch with more levels than this, and more rows times levels, stays where it is. */
enum {
    LEVELS_ALWAYS_RAISED = 64,
    MOST_WORK_TO_RAISE = 1 << 22,
};

typedef struct {
    double errors;
    gsize levels;
} Subtree;

typedef struct {
    const AditTable *table;
    guint classes;
    double confidence;
    double z;
    gboolean raising;
    /* With no value missing, rows that join a subtree leave its own rows where they are. */
    gboolean complete;
    double *counts; /* scratch */
    const AditJob *job;
} Pruner;

/* The upper confidence limit of the errors among @rows, of which @errors were seen. */
static double upper_limit(const Pruner *pruner, double rows, double errors)
{
    if (errors < 1) {
        const double flawless = rows * (1 - pow(pruner->confidence, 1 / rows));
        return errors > 0 ? flawless + errors * (upper_limit(pruner, rows, 1) - flawless)
                          : flawless;
    }
    if (errors + 0.5 >= rows)
        return fmax(rows, errors);
    const double share = (errors + 0.5) / rows;
    const double z = pruner->z;
    const double reach = z * sqrt(share * (1 - share) / rows + z * z / (4 * rows * rows));
    return rows * (share + z * z / (2 * rows) + reach) / (1 + z * z / rows);
}

static double leaf_errors(const Pruner *pruner, const double *counts)
{
    double rows = 0;
    for (guint c = 0; c < pruner->classes; c++)
        rows += counts[c];
    return rows < 1e-6
               ? 0
               : upper_limit(pruner, rows, rows - counts[adit_argmax(counts, pruner->classes)]);
}

/* Adds to @errors those of the subtree on @items, or in complete data what they add to its own. */
static gboolean try_items(const Pruner *pruner, const AditDecision *node, AditTreeItems items,
                          double *errors, GError **error)
{
    if (items.count == 0)
        return TRUE;
    if (node->test == ADIT_TREE_LEAF) {
        AditDecision trial = {.counts = pruner->counts};
        adit_tree_node_count(&trial, pruner->classes, items);
        for (guint c = 0; pruner->complete && c < pruner->classes; c++)
            trial.counts[c] += node->counts[c];
        *errors += leaf_errors(pruner, trial.counts) -
                   (pruner->complete ? leaf_errors(pruner, node->counts) : 0);
        return TRUE;
    }
    g_auto(AditRouting) routing = {0};
    if (!adit_route(&routing, node, items, pruner->table, pruner->job, error))
        return FALSE;
    adit_routing_forget_moves(&routing);
    for (guint child = 0; child < node->child_count; child++)
        if (!try_items(pruner, &node->children[child], routing.parts[child], errors, error))
            return FALSE;
    return TRUE;
}

/* Turns @errors from those of the child @largest into those that it would make in the node's place.
 * The parts of complete data lie one after another in @items. */
static gboolean try_raising(const Pruner *pruner, const AditDecision *largest, AditTreeItems items,
                            AditTreeItems own, double *errors, GError **error)
{
    if (!pruner->complete) {
        *errors = 0;
        return try_items(pruner, largest, items, errors, error);
    }
    const gsize before = own.items - items.items;
    const AditTreeItems others = {items.items, items.count - own.count};
    for (gsize i = 0; i < MIN(own.count, others.count - before); i++) {
        const AditTreeItem item = own.items[i];
        own.items[i] = items.items[items.count - 1 - i];
        items.items[items.count - 1 - i] = item;
    }
    return try_items(pruner, largest, others, errors, error);
}

static void raise_child(AditDecision *node, guint child)
{
    const AditDecision raised = node->children[child];
    node->children[child] = (AditDecision){0};
    adit_tree_node_cut(node);
    g_free(node->counts);
    *node = raised;
}

/* Counts @items into the subtree, prunes it, and describes what is left in @result. */
static gboolean prune(const Pruner *pruner, AditDecision *node, AditTreeItems items,
                      Subtree *result, GError **error)
{
    adit_tree_node_count(node, pruner->classes, items);
    const double as_leaf = leaf_errors(pruner, node->counts);
    *result = (Subtree){as_leaf, 0};
    if (node->test == ADIT_TREE_LEAF)
        return TRUE;
    g_auto(AditRouting) routing = {0};
    if (!adit_route(&routing, node, items, pruner->table, pruner->job, error))
        return FALSE;
    adit_routing_forget_moves(&routing);
    double as_tree = 0;
    double as_branch = 0;
    guint largest = 0;
    gsize levels = 0;
    for (guint child = 0; child < node->child_count; child++) {
        Subtree own;
        if (!prune(pruner, &node->children[child], routing.parts[child], &own, error))
            return FALSE;
        as_tree += own.errors;
        levels = MAX(levels, own.levels);
        if (node->children[child].weight > node->children[largest].weight - 1e-6) {
            largest = child;
            as_branch = own.errors;
        }
    }
    if (!pruner->raising || items.count == 0 ||
        (levels > LEVELS_ALWAYS_RAISED && levels * items.count > MOST_WORK_TO_RAISE))
        as_branch = HUGE_VAL;
    else if (!try_raising(pruner, &node->children[largest], items, routing.parts[largest],
                          &as_branch, error))
        return FALSE;
    if (as_leaf < fmin(as_tree, as_branch) + ALLOWANCE) {
        adit_tree_node_cut(node);
    } else if (as_branch < as_tree + ALLOWANCE) {
        adit_routing_clear(&routing);
        raise_child(node, largest);
        return prune(pruner, node, items, result, error);
    } else {
        *result = (Subtree){as_tree, levels + 1};
    }
    return TRUE;
}

gboolean adit_c45_prune(AditTreeModel *self, AditTreeItems items, const AditJob *job,
                        GError **error)
{
    const AditTable *table = self->model.training;
    const double confidence = adit_settings_real(self->model.settings, "confidence");
    g_autofree double *counts = adit_new(double, self->model.outputs, error);
    Pruner pruner = {table,
                     self->model.outputs,
                     confidence,
                     -adit_normal_quantile(confidence),
                     adit_settings_boolean(self->model.settings, "raising"),
                     TRUE,
                     counts,
                     job};
    for (guint i = 0; i < table->input_count; i++)
        pruner.complete &= !adit_table_stored_column(table, table->inputs[i])->has_missing;
    Subtree whole;
    return counts && prune(&pruner, &self->root, items, &whole, error);
}
