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

/* Where a step stands. A fitted model is at the last of these. */
typedef enum {
    ADIT_STAGE_GROWING, /* the rows that the spanning tree has reached are the one cluster */
    ADIT_STAGE_MERGING, /* a row on its own is in no cluster yet */
    ADIT_STAGE_SPLITTING,
    ADIT_STAGE_CUT,
} AditHierarchyStage;

typedef struct {
    AditModel model;
    AditHierarchy *hierarchy;
    gint32 *node_clusters; /* see adit_hierarchy_cut() */
    double cut_height;
    gsize groups; /* that the cut leaves */
    AditHierarchyStage stage;
    gsize grown; /* while a spanning tree grows: how many edges it has */
} AditHierarchyModel;

/* Cuts @hierarchy as @settings say, and offers the merges or splits as steps. Returns
 * NULL if @hierarchy is NULL. */
AditModel *adit_hierarchy_model_new(const AditSettings *settings, const AditTable *table,
                                    const AditHierarchy *hierarchy, const AditJob *job,
                                    GError **error);

/* The model of a cut into @count groups, which the caller may go on to change. */
AditHierarchyModel *adit_hierarchy_model_cut(const AditSettings *settings, const AditTable *table,
                                             const AditHierarchy *hierarchy, gsize count,
                                             GError **error);

/* @model as a hierarchy model, or NULL if it is of another class. */
const AditHierarchyModel *adit_as_hierarchy_model(const AditModel *model);

/* The fewest leaves that the cut in @settings needs. */
gsize adit_leaves_for_cut(const AditSettings *settings);
