/* A dendrogram of a table's rows, lying on its side, that gives each row a place: the rows of any
 * branch have consecutive places, and row at place i spans from y = i to i + 1. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy.h"
#include "plot/chart.h"

typedef struct {
    gsize begin; /* the places of its rows */
    gsize end;
    AditPoint joint; /* x is the height, as a share of the greatest */
} AditBranch;

typedef struct {
    AditTable *table;
    AditHierarchy *hierarchy;
    AditBranch *branches; /* one for each node */
    guint32 *rows;        /* at each place */
} AditRowTree;

/* @hierarchy is of the rows of @table. If it is NULL, Ward's method makes one from the inputs. */
AditRowTree *adit_row_tree_new(const AditTable *table, const AditHierarchy *hierarchy,
                               const AditJob *job, GError **error);
void adit_row_tree_free(AditRowTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditRowTree, adit_row_tree_free)

/* The frame's x goes from 0 at the leaves to 1 at the root. */
void adit_row_tree_draw(const AditRowTree *tree, const AditCanvas *canvas, const AditFrame *frame);
gboolean adit_row_tree_hit(const AditRowTree *tree, const AditFrame *frame, AditPointer pointer,
                           AditHit *hit);

/* The rows at the places from @begin up to, but without, @end. */
AditSelection *adit_row_tree_select(const AditRowTree *tree, gsize begin, gsize end);
