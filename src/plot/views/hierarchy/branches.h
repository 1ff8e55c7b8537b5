/* The branches of a dendrogram, as a layer whose x is the height and whose y runs along the leaves,
 * from 0 to 1. A branch that has too little room is drawn as a wedge, and zooming in opens it. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "plot/chart.h"

typedef struct AditBranches AditBranches;

/* A branch that the last drawing did not open. */
typedef struct {
    guint32 node;
    guint32 rows;
    double y; /* in pixels */
    gboolean selected;
} AditTip;

AditBranches *adit_chart_add_branches(AditChart *chart, const AditHierarchyModel *model,
                                      GError **error);

/* Colours the branches as a cut at @height would, and returns how many clusters that leaves. */
gsize adit_branches_cut_at(AditBranches *branches, double height);

/* The AditTip values in sight, from the top down. */
const GArray *adit_branches_tips(const AditBranches *branches);

guint adit_branches_size(const AditBranches *branches, guint32 node);

/* The first row that the node holds. */
gsize adit_branches_row(const AditBranches *branches, guint32 node);

/* A row's name, or how many rows the node has. Free with g_free(). */
char *adit_branches_name(const AditBranches *branches, guint32 node);

/* The height of the highest merge that joins two leaves which both lie within @scale. */
double adit_branches_height_within(const AditBranches *branches, const AditScale *scale);
