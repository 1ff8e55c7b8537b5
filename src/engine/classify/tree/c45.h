/* The two stages of C4.5 (Quinlan 1993), and how they send rows down a tree. */
#pragma once

#include "engine/classify/tree/tree.h"

#define ADIT_C45_MOST_LEVELS 2000

/* A row, or the fraction of it that missing values have sent this way. */
typedef struct {
    guint32 row;
    guint32 label;
    double weight;
} AditTreeItem;

typedef struct {
    AditTreeItem *items;
    gsize count;
} AditTreeItems;

/* Some items as a node's test parts them. */
typedef struct {
    AditTreeItems *parts; /* a child each: its own items, then a share of the missing ones */
    gsize missing;
    gint32 *branches;     /* for each item as it stood, its child, or -1 if its value is missing */
    guint32 *places;      /* and its position in that child, or among the missing ones */
    AditTreeItem *copies; /* holds the parts if any are missing; else the items were reordered */
} AditRouting;

gboolean adit_route(AditRouting *routing, const AditDecision *node, AditTreeItems items,
                    const AditTable *table, const AditJob *job, GError **error);

/* Frees `branches` and `places`, which would pile up in a deep tree. */
void adit_routing_forget_moves(AditRouting *routing);

void adit_routing_clear(AditRouting *routing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditRouting, adit_routing_clear)

/* Sets the node's weight and counts. */
void adit_tree_node_count(AditDecision *node, guint classes, AditTreeItems items);

/* @items starts with the training rows in their order; both stages reorder it. */
gboolean adit_c45_grow(AditTreeModel *self, AditTreeItems items, const AditJob *job,
                       GError **error);
gboolean adit_c45_prune(AditTreeModel *self, AditTreeItems items, const AditJob *job,
                        GError **error);

/* A stump and OneR are never stored, but fitted again. */
gboolean adit_c45_store(const AditModel *model, AditState *state, GError **error);

/* Fills a model that is a single leaf. */
gboolean adit_c45_restore(AditTreeModel *self, const AditState *state, GError **error);
