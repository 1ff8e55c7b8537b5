/* Cobweb's model, for the picture of its tree. */
#pragma once

#include "engine/cluster/hierarchy/concept-tree.h"
#include "engine/scheme/scheme.h"

typedef struct {
    const AditConcept *concept; /* whose `number` is its place among the nodes */
    gint32 parent;              /* -1 at the root */
    guint depth;
    gint32 cluster; /* ADIT_NOISE above the level of the clusters */
} AditConceptNode;

typedef struct {
    AditModel model;
    AditConceptTree *tree;
    GArray *nodes;     /* AditConceptNode, in preorder */
    gint32 *row_nodes; /* each training row's leaf; -1 if it has yet to be added */
    gint64 seed;
    gint64 newest_row; /* at a step, the row that it added; else -1 */
} AditCobwebModel;

/* @model as Cobweb's, or NULL if it is of another class. */
const AditCobwebModel *adit_as_cobweb_model(const AditModel *model);
