#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/linkage.h"
#include "engine/cluster/hierarchy/stored-hierarchy.h"
#include "engine/distance/missing.h"

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, adit_settings_missing(settings), &aside, error);
    g_autoptr(AditHierarchy) hierarchy =
        points ? adit_link_rows(points, ADIT_LINK_SINGLE, job, error) : NULL;
    if (!hierarchy)
        return NULL;
    hierarchy->divisive = TRUE;
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return 2 * adit_points_memory(table) + 128.0 * table->rows;
}

static const AditOption options[] = {
    ADIT_CUT_OPTIONS,
    ADIT_DISTANCE_OPTIONS,
    ADIT_MISSING_OPTION,
    {0},
};

const AditScheme adit_mst_divisive_scheme = {
    .id = "mst-divisive",
    .kind = ADIT_CLUSTER,
    .title = N_("Spanning tree"),
    .family = N_("Hierarchies"),
    .help = N_("Links all rows by the shortest tree and cuts its longest edges, so clusters may "
               "have any shape."),
    .citation = "Prim 1957; Zahn 1971",
    .traits = ADIT_TAKES_ANY,
    .options = options,
    .memory = memory,
    .fit = fit,
    .restore = adit_restore_hierarchy_of_rows,
};
