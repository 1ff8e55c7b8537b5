/* A decision tree fitted to the clusters, which so describes them in the data's own terms. */
#include "engine/catalog.h"
#include "engine/table/builder.h"
#include "engine/table/roles.h"
#include "plot/panel.h"
#include "plot/views/cluster/clustering.h"

enum {
    MOST_CLUSTERS = 200,
    ROWS_TO_A_LEAF = 12, /* a branch has at least one in so many of an average cluster's rows */
};

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_clustered(scene) &&
           adit_report_number(scene->run->report, "clusters") > 1 &&
           scene->run->model->outputs <= MOST_CLUSTERS;
}

static AditTable *with_clusters_as_class(const AditRun *run, GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(run->data);
    for (guint column = 0; column < run->data->columns; column++)
        if ((gint)column != run->data->class_column &&
            !adit_table_builder_keep(builder, run->data, column, error))
            return NULL;
    if (!adit_table_builder_keep(builder, adit_report_table(run->report, "assignments"), 0, error))
        return NULL;
    g_autoptr(AditTable) table = adit_table_builder_finish(builder);
    return adit_table_with_class(table, table->columns - 1);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    g_autoptr(AditTable) table = with_clusters_as_class(scene->run, error);
    if (!table)
        return NULL;
    g_autoptr(AditPipeline) pipeline = adit_pipeline_new(table);
    g_autoptr(AditSettings) learner = adit_settings_new(adit_catalog_find("decision-tree"));
    g_autoptr(AditSettings) setup =
        adit_settings_new_for("classify", adit_setup_options(ADIT_CLASSIFY));
    const double average =
        adit_table_total_weight(table) / adit_report_number(scene->run->report, "clusters");
    adit_settings_set_number(learner, "min-leaf", CLAMP(round(average / ROWS_TO_A_LEAF), 1, 1e9),
                             NULL);
    adit_settings_set(setup, "test", "training", NULL);
    g_autoptr(AditRun) tree = adit_run(&(AditRequest){pipeline, learner, setup}, 0, job, error);
    if (!tree)
        return NULL;
    g_autofree char *view = g_strconcat("tree show=", adit_settings_text(settings, "show"), NULL);
    g_autoptr(AditPanel) panel = adit_panel_new(g_strdup(_("The clusters described as rules")));
    panel->note =
        g_strdup_printf(_("These rules put %s of the rows in their own cluster."),
                        adit_share_shown(adit_report_number(tree->report, "accuracy")).text);
    return adit_panel_add(panel,
                          adit_view_build_text(view, &(AditScene){tree->data, tree}, job, error))
               ? adit_panel_finish(&panel)
               : NULL;
}

static const AditOption options[] = {
    {"show", N_("Describe as"), N_("A rule for each leaf, or boxes"), ADIT_OPTION_CHOICE, "rules",
     .choices = (const AditChoice[]){{"rules", N_("Rules")}, {"tree", N_("Tree")}, {0}}},
    {0},
};

const AditView adit_cluster_rules_view = {
    .id = "cluster-rules",
    .title = N_("Rules"),
    .help = N_("Describe as rules: a decision tree fitted to the clusters."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = suits,
    .build = build,
};
