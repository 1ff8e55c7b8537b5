#include "engine/base/memory.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/linkage.h"
#include "engine/cluster/hierarchy/stored-hierarchy.h"
#include "engine/distance/missing.h"

enum {
    /* Few enough rows to link in about a second. */
    USUAL_SAMPLE = 16000,
};

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, adit_settings_missing(settings), &aside, error);
    g_autoptr(AditHierarchy) hierarchy =
        points ? adit_link_rows(points, adit_settings_choice(settings, "link"), job, error) : NULL;
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return adit_linkage_memory(settings, table, table->rows, adit_settings_missing(settings));
}

static AditObstacle *obstacle(const AditSettings *settings, const AditTable *table)
{
    const double needed = memory(settings, table);
    const gsize budget = adit_memory_budget();
    if (needed <= (double)budget)
        return NULL;
    guint rows = USUAL_SAMPLE;
    while (rows > 1 && adit_linkage_memory(settings, table, rows, adit_settings_missing(settings)) >
                           budget / 2.0)
        rows /= 2;
    g_autofree char *needed_text = g_format_size((guint64)MIN(needed, 1e19));
    g_autofree char *budget_text = g_format_size(budget);
    AditObstacle *found = adit_obstacle_new(
        g_strdup_printf(_("Linking this many rows needs about %s of memory, and the limit is %s"),
                        needed_text, budget_text),
        g_strdup_printf(adit_plural("Sample %s row", "Sample %s rows", rows),
                        adit_count_shown(rows).text),
        g_strdup_printf("sample rows=%u", rows));
    found->remedy_scheme =
        g_strdup_printf("kmeans-join link=%s k=%s", adit_settings_text(settings, "link"),
                        adit_settings_text(settings, "k"));
    return found;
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
    .obstacle = obstacle,
    .memory = memory,
    .fit = fit,
    .restore = adit_restore_hierarchy_of_rows,
};
