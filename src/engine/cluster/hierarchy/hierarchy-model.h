/* The model of any scheme that grows a hierarchy and cuts it. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy.h"
#include "engine/scheme/scheme.h"

/* Changing only these two options cuts the same hierarchy again, without refitting. */
#define ADIT_CUT_OPTIONS                                                                           \
    {"k",                                                                                          \
     N_("Clusters"),                                                                               \
     N_("Or drag the line in the dendrogram"),                                                     \
     ADIT_OPTION_INTEGER,                                                                          \
     "3",                                                                                          \
     1,                                                                                            \
     100000,                                                                                       \
     .only_when = "height=auto"},                                                                  \
    {                                                                                              \
        "height", N_("Cut at height"), N_("Groups that merge higher up stay apart"),               \
            ADIT_OPTION_REAL, "auto", 0, 1e300, 0.05, .automatic = N_("By count")                  \
    }

typedef struct {
    AditModel model;
    AditHierarchy *hierarchy;
    gint32 *node_clusters; /* see adit_hierarchy_cut() */
    double cut_height;
} AditHierarchyModel;

/* Cuts @hierarchy as @settings say, and offers the merges or splits up to there as steps. Returns
 * NULL if @hierarchy is NULL. */
AditModel *adit_hierarchy_model_new(const AditSettings *settings, const AditTable *table,
                                    const AditHierarchy *hierarchy, const AditJob *job,
                                    GError **error);

/* @model as a hierarchy model, or NULL if it is of another class. */
const AditHierarchyModel *adit_as_hierarchy_model(const AditModel *model);

/* The fewest leaves that the cut in @settings needs. */
gsize adit_leaves_for_cut(const AditSettings *settings);
