#include "plot/layers/points/points.h"
#include "plot/views/scatter/plane.h"

enum {
    MOST_BLENDED_SHARES = 20000000,
};

static const double NOMINAL_JITTER = 0.3;

static gboolean suits(const AditScene *scene)
{
    return scene->table->columns > 0;
}

static AditPlane *choose_plane(const AditScene *scene, const AditSettings *settings,
                               const AditPointsStyle *style, const AditJob *job, GError **error)
{
    const AditTable *table = scene->table;
    if (adit_settings_is(settings, "axes", "pca"))
        return adit_plane_of_projection(table, "pca components=2", job, error);
    if (adit_settings_is_auto(settings, "x") && adit_settings_is_auto(settings, "y"))
        return adit_plane_for_groups(table, style->colour_table, style->colour_column, job, error);
    const gint x = adit_settings_column(settings, "x", table, 0, error);
    const gint y = adit_settings_column(settings, "y", table, table->columns > 1, error);
    return x >= 0 && y >= 0 ? adit_plane_of_columns(table, x, y, job, error) : NULL;
}

static gboolean add_overlays(AditChart *chart, const AditPlane *plane, const AditRun *run,
                             const char *wanted, const AditJob *job, GError **error)
{
    g_auto(GStrv) ids = adit_list_split(wanted);
    for (const AditOverlay *const *overlay = adit_overlays(); *overlay; overlay++) {
        const gboolean shown = *wanted ? g_strv_contains((const char *const *)ids, (*overlay)->id) : !(*overlay)->optional;
        if (shown && (*overlay)->suits(run) && !(*overlay)->add(chart, plane, run, job, error))
            return FALSE;
    }
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *table = scene->table;
    const AditSection *assignments = adit_scene_section(scene, "assignments");
    AditPointsStyle style = {table};
    g_autofree double *memberships = NULL;
    if (assignments && adit_settings_is_auto(settings, "colour")) {
        const AditModel *model = scene->run->model;
        style.colour_table = assignments->table;
        if (model->class->predict && table->rows * model->outputs <= MOST_BLENDED_SHARES &&
            !(style.memberships = memberships = adit_model_predict(model, table, job, error)))
            return NULL;
    } else if (table->class_column >= 0 || !adit_settings_is_auto(settings, "colour")) {
        const gint column = adit_settings_column(settings, "colour", table, table->class_column, error);
        if (column < 0)
            return NULL;
        style.colour_table = table;
        style.colour_column = column;
    }
    g_autoptr(AditPlane) plane = choose_plane(scene, settings, &style, job, error);
    if (!plane)
        return NULL;
    style.x = plane->values[0];
    style.y = plane->values[1];
    style.jitter = (AditPoint){plane->attributes[0]->labels ? NOMINAL_JITTER : 0, plane->attributes[1]->labels ? NOMINAL_JITTER : 0};
    g_autoptr(AditChart) chart = adit_plane_chart(
        plane, g_strdup_printf(_("Scatter plot of %s against %s"), adit_attribute_title(plane->attributes[1]),
                               adit_attribute_title(plane->attributes[0])));
    if (!adit_chart_add_points(chart, &style, chart->legend, job, error) ||
        (scene->run && !add_overlays(chart, plane, scene->run, adit_settings_text(settings, "overlays"), job, error)))
        return NULL;
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"axes", N_("Axes"), N_("Two attributes, or a projection of them all"), ADIT_OPTION_CHOICE, "attributes",
     .choices = (const AditChoice[]){{"attributes", N_("Attributes")}, {"pca", N_("Principal plane")}, {0}}},
    {"x", N_("X"), N_("The horizontal axis"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Best"), .only_when = "axes=attributes"},
    {"y", N_("Y"), N_("The vertical axis"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Best"), .only_when = "axes=attributes"},
    {"colour", N_("Colour"), N_("What the colours show"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Cluster or class")},
    {"overlays", N_("Overlays"), N_("What the run adds, as a list; none for nothing"), ADIT_OPTION_TEXT, .hidden = TRUE},
    {0},
};

const AditView adit_scatter_view = {
    .id = "scatter",
    .title = N_("Scatter"),
    .help = N_("A point for each row, on two attributes or on a projection."),
    .places = ADIT_IN_CLUSTER | ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
