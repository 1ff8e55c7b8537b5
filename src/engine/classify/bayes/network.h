/* A Bayesian network over the class and the inputs, all of them nominal. */
#pragma once

#include "engine/scheme/model.h"

/* No table is larger, and so no node has more parents that have two or more labels. */
#define ADIT_NETWORK_MOST_CELLS (1 << 20)
#define ADIT_NETWORK_MOST_PARENTS 20

/* A search tries every pair of attributes, of which it takes this many. */
#define ADIT_NETWORK_MOST_SEARCHED 2000

typedef struct {
    guint column;
    guint values;
    guint mode; /* stands in for a missing value */
    guint parent_count;
    guint parents[ADIT_NETWORK_MOST_PARENTS]; /* nodes */
    /* A line of `values` for each combination of the parents' labels, the last varying fastest. */
    double *probabilities;
    double *logs;
} AditNetworkNode;

typedef struct {
    AditModel model;
    AditModel *discretizer; /* may be NULL */
    AditTable *table;       /* the training rows, with numbers in intervals */
    AditNetworkNode *nodes; /* in the order of their columns */
    guint node_count;
    guint class_node;
    guint *order; /* the nodes, parents before their children */
} AditNetwork;

/* NULL if @model is something else. */
const AditNetwork *adit_as_network(const AditModel *model);

static inline gboolean adit_network_has_parent(const AditNetworkNode *node, guint parent)
{
    for (guint i = 0; i < node->parent_count; i++)
        if (node->parents[i] == parent)
            return TRUE;
    return FALSE;
}

/* How many lines the node's table has. */
gsize adit_network_lines(const AditNetwork *self, const AditNetworkNode *node);

/* The label of the node's @position-th parent in @line. */
const char *adit_network_parent_label(const AditNetwork *self, const AditNetworkNode *node,
                                      gsize line, guint position);
