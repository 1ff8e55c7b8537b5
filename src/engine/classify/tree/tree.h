/* The model of every scheme that is a tree of tests: C4.5, the stump and OneR.
 *
 * Its report has the tree "tree" (parent, test, class, rows, errors) and the table "rules"
 * (conditions, class, rows, accuracy), a rule for each leaf that has rows. */
#pragma once

#include "engine/scheme/model.h"

typedef enum {
    ADIT_TREE_LEAF,
    ADIT_TREE_LABELS,    /* a branch for each label */
    ADIT_TREE_ONE_LABEL, /* the label `value`, then the others */
    ADIT_TREE_AT_MOST,   /* up to `value`, then above it */
    ADIT_TREE_INTERVALS, /* each child from its `start` on */
} AditTreeTest;

typedef struct AditDecision AditDecision;
struct AditDecision {
    AditTreeTest test;
    guint column;
    double value;
    double start;
    gboolean missing_branch; /* the last child takes missing values; else all children share them */
    guint child_count;
    AditDecision *children;
    double weight;  /* of the training rows that came here */
    double *counts; /* the same by class; for a numeric class, the weighted sum */
};

typedef enum {
    ADIT_LEAF_SHARES,
    ADIT_LEAF_LAPLACE,
    ADIT_LEAF_MAJORITY, /* with probability 1 */
} AditLeafRule;

typedef struct {
    AditModel model;
    AditDecision root;
    AditLeafRule leaf_rule;
} AditTreeModel;

/* A single leaf without rows. */
AditModel *adit_tree_model_new(const AditSettings *settings, const AditTable *table,
                               AditLeafRule leaf_rule, GError **error);

/* NULL if @model is something else. */
const AditTreeModel *adit_as_tree_model(const AditModel *model);

/* Gives a leaf @count empty children. */
gboolean adit_tree_node_branch(AditDecision *node, guint count, guint outputs, GError **error);

/* Adds the rows of a tally, as AditSweep gives it. */
void adit_tree_node_add(AditDecision *node, const AditModel *model, const double *tally);

/* Makes the node a leaf. */
void adit_tree_node_cut(AditDecision *node);

/* The child that @value goes to, or -1 if they share it. */
gint adit_tree_node_choose(const AditDecision *node, double value);

/* What the node predicts: a label's number, or a mean. @parent is NULL at the root. */
double adit_tree_node_prediction(const AditTreeModel *self, const AditDecision *node,
                                 const AditDecision *parent);

/* The test that leads from @parent to a child, as "≤ 0.6" or with @named "petalwidth ≤ 0.6". Free
 * with g_free(). */
char *adit_tree_branch_text(const AditTreeModel *self, const AditDecision *parent, guint branch,
                            gboolean named);

/* A node and the way to it. */
typedef struct {
    const AditDecision *node;
    gint parent; /* its position in preorder, or -1 */
    guint branch;
    double prediction;
} AditDecisionPlace;

/* An AditDecisionPlace for each node, in preorder. */
GArray *adit_tree_places(const AditTreeModel *self);

/* The @places of the @most largest leaves, by class and then by size. Sets @count to the number of
 * leaves that have rows. */
GPtrArray *adit_tree_rules(const AditTreeModel *self, const GArray *places, guint most,
                           guint *count);

/* The tests on the way to @leaf, with the thresholds on one attribute joined into a range. */
AditLabels *adit_tree_conditions(const AditTreeModel *self, const GArray *places,
                                 const AditDecisionPlace *leaf);

gboolean adit_tree_describe(const AditModel *model, AditReport *report, GError **error);
