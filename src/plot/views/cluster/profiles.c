/* Each cluster's mean on each attribute, as a heat map; or the rows in parallel coordinates. */
#include "engine/evaluate/inspect/profiles.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/views/cluster/clustering.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    MOST_FEATURES = 18,
};

/* In deviations: where the colours end. */
static const double STRONGEST = 2;

static GArray *telling_features(const AditProfiles *profiles, const AditSection *sizes,
                                GError **error)
{
    g_autofree double *scores = adit_new(double, profiles->features->len, error);
    if (!scores)
        return NULL;
    for (guint feature = 0; feature < profiles->features->len; feature++) {
        const AditProfileFeature *found = adit_profile_feature(profiles, feature);
        /* Of two labels, one says it all. */
        if (found->label == 0 &&
            adit_labels_count(profiles->table->attributes[found->column]->labels) == 2)
            continue;
        scores[feature] = G_MINDOUBLE;
        for (guint cluster = 0; cluster < profiles->k; cluster++) {
            const double effect = adit_profile_effect(profiles, feature, cluster);
            scores[feature] += isfinite(effect) ? sizes->values[cluster] * effect * effect : 0;
        }
    }
    return adit_largest_positions(scores, profiles->features->len, MOST_FEATURES);
}

static void add_cell(AditMarks *marks, const AditProfiles *profiles, guint feature, guint cluster,
                     const char *cluster_name, guint across, guint down)
{
    const double effect = adit_profile_effect(profiles, feature, cluster);
    g_autofree char *name = adit_profile_name(profiles, feature);
    g_autofree char *mean =
        adit_profile_show(profiles, feature, adit_profile_mean(profiles, feature, cluster));
    g_autofree char *overall =
        adit_profile_show(profiles, feature, adit_profile_feature(profiles, feature)->mean);
    g_autofree char *details =
        g_strdup_printf(_("%s\nIn cluster %s: %s\nIn all rows: %s\nDifference in deviations: %s"),
                        name, cluster_name, mean, overall, adit_number_shown(effect, 2).text);
    adit_marks_add_cell(marks, across, down,
                        (AditMark){isnan(effect) ? ADIT_GRID
                                                 : adit_paint(ADIT_PAINT_DIVERGING,
                                                              CLAMP(effect / STRONGEST, -1, 1)),
                                   .label = mean, .details = details, .group = across + 1});
}

static AditFigure *heat_map(const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(AditProfiles) profiles = adit_profiles_new(run, job, error);
    g_autoptr(GArray) features =
        profiles ? telling_features(profiles, adit_report_find(run->report, "sizes"), error) : NULL;
    if (!features)
        return NULL;
    if (features->len == 0)
        return adit_message_figure(g_strdup(_("No attribute varies.")));
    g_autofree char *note = NULL;
    g_autoptr(AditLabels) names = adit_labels_new();
    g_autoptr(AditLabels) feature_names = adit_labels_new();
    g_autoptr(GArray) clusters = adit_shown_clusters(run, names, &note);
    for (guint i = 0; i < features->len; i++) {
        g_autofree char *name = adit_profile_name(profiles, g_array_index(features, guint, i));
        adit_labels_add_distinct(feature_names, name);
    }
    if (features->len == MOST_FEATURES && profiles->features->len > MOST_FEATURES)
        adit_note_append(&note, g_strdup(_("These attributes set the clusters apart most.")));
    gint32 *places = adit_cluster_places(run, clusters, error);
    if (!places)
        return NULL;
    AditChart *chart = adit_chart_new(adit_label_axis(_("Cluster"), names, FALSE),
                                      adit_label_axis(NULL, feature_names, TRUE),
                                      g_strdup(_("Each cluster’s mean on each attribute")));
    chart->note = g_steal_pointer(&note);
    adit_legend_set_bar(chart->legend, _("Deviations from the overall mean"), ADIT_PAINT_DIVERGING,
                        -STRONGEST, STRONGEST);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    adit_marks_set_groups(marks, run->data, places, clusters->len);
    for (guint down = 0; down < features->len; down++)
        for (guint across = 0; across < clusters->len; across++)
            add_cell(marks, profiles, g_array_index(features, guint, down),
                     g_array_index(clusters, guint, across), adit_labels_get(names, across), across,
                     down);
    return &chart->figure;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    if (adit_settings_is(settings, "show", "means"))
        return heat_map(scene->run, job, error);
    if (!adit_view_find("parallel")->suits(scene))
        return adit_message_figure(g_strdup(_("Parallel coordinates need two attributes.")));
    return adit_view_build_text("parallel", scene, job, error);
}

static const AditOption options[] = {
    {"show", N_("Show"), N_("The clusters’ means, or a line for each row"), ADIT_OPTION_CHOICE,
     "means",
     .choices = (const AditChoice[]){{"means", N_("Heat map")},
                                     {"rows", N_("Parallel coordinates")},
                                     {0}}},
    {0},
};

const AditView adit_profiles_view = {
    .id = "profiles",
    .title = N_("Profiles"),
    .help = N_("Where each cluster lies on each attribute."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = adit_scene_is_clustered,
    .build = build,
};
