#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/linkage.h"
#include "engine/cluster/partition/missing.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, adit_settings_missing(settings), &aside, error);
    g_autoptr(AditHierarchy) hierarchy =
        points ? adit_link_points(points, NULL, adit_settings_choice(settings, "link"), job, error)
               : NULL;
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return adit_linkage_memory(settings, table, table->rows, adit_settings_missing(settings));
}

static const AditOption options[] = {
    ADIT_LINK_OPTION("ward"), ADIT_CUT_OPTIONS, ADIT_DISTANCE_OPTIONS, ADIT_MISSING_OPTION, {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-N", "k="},
    {"-L SINGLE", "link=single"},
    {"-L COMPLETE", "link=complete"},
    {"-L AVERAGE", "link=average"},
    {"-L CENTROID", "link=centroid"},
    {"-L WARD", "link=ward"},
    {"-P", ""},
    {"-B", ""},
    {"-D", ""},
    ADIT_WEKA_DISTANCE_FLAGS("-A"),
    {0},
};

const AditScheme adit_agglomerative_scheme = {
    .id = "agglomerative",
    .kind = ADIT_CLUSTER,
    .title = N_("Agglomerative"),
    .family = N_("Hierarchies"),
    .help = N_("Merges the two nearest groups again and again, which gives a dendrogram."),
    .citation = "Ward 1963; Lance and Williams 1967; Müllner 2011",
    .traits = ADIT_TAKES_ANY,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.HierarchicalClusterer",
                                     "k=2 link=single missing=farthest", weka_flags},
                                    {0}},
    .memory = memory,
    .fit = fit,
};
