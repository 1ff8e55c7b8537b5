/* A node-link tree of boxes, such as a decision tree. It folds the branches that do not fit; a
 * click on a box's tab folds or unfolds it, and a click on the box selects its rows. */
#pragma once

#include "plot/legend.h"

/* The figure copies the texts and the shares. Any may be NULL. */
typedef struct {
    gint parent;          /* the number of an earlier node; -1 at the root */
    const char *edge;     /* on the link from the parent, such as "≤ 0.6" */
    const char *title;    /* the box's first line, in bold */
    const char *text;     /* further lines */
    const char *details;  /* shown on hover */
    AditPaint paint;      /* tints the box; none leaves it plain */
    double weight;        /* such as its rows: thickens the link, and is unfolded sooner */
    const double *shares; /* a bar in the groups' colours, of any total */
    guint share_count;
    gboolean marked; /* drawn as if selected, such as the way that one row took */
} AditTreeNode;

typedef struct AditTreeFigure AditTreeFigure;

/* Takes @description. */
AditTreeFigure *adit_tree_figure_new(char *description);

AditLegend *adit_tree_figure_legend(AditTreeFigure *tree);

/* Nodes are added in preorder, and numbered from 0. */
void adit_tree_figure_add(AditTreeFigure *tree, AditTreeNode node);

/* Ends a view's `build`; the tree has at least one node. Takes @row_nodes, which gives the deepest
 * node that each row of @table reaches, or -1. If @table is NULL, boxes select nothing. On failure,
 * as when only @row_nodes is NULL, frees the tree. */
AditFigure *adit_tree_figure_finish(AditTreeFigure *tree, const AditTable *table, gint32 *row_nodes,
                                    GError **error);
