/* A small scatter for each distinct result that a scheme's starts reach. A model keeps only its
 * best start, so the others are run again from their seeds. */
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/evaluate/clusters/agreement.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/panel.h"
#include "plot/views/common/plane.h"

enum {
    USUAL_STARTS = 10,
    MOST_STARTS = 100,
    MOST_SHOWN = 12,
    MOST_CLUSTERS = 1000,
    /* A search that ends on its tolerance leaves a few rows undecided. */
    SAME_IF_DIFFERING_ONE_IN = 1000,
};

typedef struct {
    gint64 seed;
    double error;
    guint starts;
    gint32 *clusters;
} Optimum;

static void clear_optimum(Optimum *optimum)
{
    g_free(optimum->clusters);
}

/* Renumbers @clusters to agree with @reference, and counts the rows that still differ. */
static gboolean match_clusters(const AditRun *run, const gint32 *reference, gint32 *clusters,
                               gboolean renumber, gsize *differing, GError **error)
{
    const gsize k = run->model->outputs;
    g_autofree double *counts = adit_new(double, (k * k), error);
    for (gsize row = 0; counts && row < run->data->rows; row++)
        counts[clusters[row] * k + reference[row]]++;
    g_autofree gint32 *matches =
        counts ? adit_match_groups((AditContingency){counts, k, k}, error) : NULL;
    *differing = 0;
    for (gsize row = 0; matches && row < run->data->rows; row++) {
        *differing += matches[clusters[row]] != reference[row];
        clusters[row] = renumber ? matches[clusters[row]] : clusters[row];
    }
    return matches != NULL;
}

static gboolean is_negligible(const AditRun *run, gsize differing)
{
    return differing <= run->data->rows / SAME_IF_DIFFERING_ONE_IN;
}

/* Takes @found. */
static gboolean note_optimum(const AditRun *run, GArray *optima, Optimum found, GError **error)
{
    g_array_append_val(optima, found);
    for (guint i = 0; i + 1 < optima->len; i++) {
        Optimum *known = &g_array_index(optima, Optimum, i);
        gsize differing;
        if (!match_clusters(run, known->clusters, found.clusters, FALSE, &differing, error))
            return FALSE;
        if (!is_negligible(run, differing))
            continue;
        const Optimum former = *known;
        if (found.error < known->error * (1 - 1e-12)) {
            *known = found;
            g_array_index(optima, Optimum, optima->len - 1) = former;
        }
        known->starts = former.starts + 1;
        g_array_set_size(optima, optima->len - 1);
        break;
    }
    return TRUE;
}

static char *options_for(gint64 seed)
{
    return g_strdup_printf("restarts=1 seed=%" G_GINT64_FORMAT, seed);
}

static gboolean run_start(const AditRun *run, gint64 seed, GArray *optima, const AditJob *job,
                          GError **error)
{
    g_autoptr(AditSettings) settings = adit_settings_copy(run->request.settings);
    g_autofree char *options = options_for(seed);
    g_autoptr(AditModel) model = adit_settings_apply(settings, options, error)
                                     ? adit_fit(settings, run->data, job, error)
                                     : NULL;
    g_autoptr(AditReport) report = adit_report_new();
    if (!model || !adit_model_describe(model, report, error))
        return FALSE;
    const Optimum found = {seed, adit_report_number(report, "objective"), 1,
                           adit_model_assign(model, run->data, job, error)};
    return found.clusters && note_optimum(run, optima, found, error);
}

static gint compare_errors(gconstpointer a, gconstpointer b)
{
    const double gap = ((const Optimum *)a)->error - ((const Optimum *)b)->error;
    return (gap > 0) - (gap < 0);
}

/* A run of one start, as after a click, is shown among the starts that the default seed gives. */
static GArray *find_optima(const AditRun *run, guint *count, const AditJob *job, GError **error)
{
    const AditTable *starts = adit_report_table(run->report, "starts");
    g_autoptr(GArray) optima = g_array_new(FALSE, FALSE, sizeof(Optimum));
    g_array_set_clear_func(optima, (GDestroyNotify)clear_optimum);
    *count = starts->rows > 1 ? MIN(starts->rows, MOST_STARTS) : USUAL_STARTS;
    gint64 seed = starts->rows > 1 ? (gint64)adit_table_value(starts, 0, 0) : run->seed;
    AditRandom seeds = adit_random_seeded(seed);
    for (guint start = 0; start < *count; start++) {
        AditJob part = adit_job_part(job, (double)start / *count, (start + 1.0) / *count);
        part.silent = TRUE;
        if (!run_start(run, seed, optima, &part, error))
            return NULL;
        seed = adit_random_integer(&seeds);
    }
    g_array_sort(optima, compare_errors);
    return g_steal_pointer(&optima);
}

static AditFigure *cell_for(const AditRun *run, const AditPlane *plane, const Optimum *optimum,
                            guint starts, const AditJob *job, GError **error)
{
    gsize differing;
    g_autofree gint32 *current = adit_model_assign(run->model, run->data, job, error);
    if (!current || !match_clusters(run, current, optimum->clusters, TRUE, &differing, error))
        return NULL;
    const gboolean loaded = is_negligible(run, differing);
    g_autoptr(AditTable) clusters =
        adit_cluster_column(run->data, optimum->clusters, run->model->outputs, error);
    g_autoptr(AditChart) chart = adit_plane_chart(plane, NULL);
    for (int axis = 0; axis < 2; axis++) {
        g_free((char *)chart->axes[axis].title);
        chart->axes[axis].title = NULL;
        chart->axes[axis].fixed = TRUE;
        chart->axes[axis].no_grid = TRUE;
    }
    chart->title =
        g_strdup_printf(_("Error %s · %u of %u"), adit_number_shown(optimum->error, 5).text,
                        optimum->starts, starts);
    const AditPointsStyle style = {run->data, plane->values[0], plane->values[1], clusters,
                                   .most_markers = 300};
    if (!clusters || !adit_chart_add_points(chart, &style, NULL, job, error))
        return NULL;
    g_autofree char *change = options_for(optimum->seed);
    g_autofree char *details =
        loaded ? g_strdup(_("This is the current result"))
               : g_strdup_printf(adit_plural("Click to load this result\nIt differs in %s row",
                                             "Click to load this result\nIt differs in %s rows",
                                             differing),
                                 adit_count_shown(differing).text);
    const AditScale x = adit_scale_at_rest(&chart->axes[0]);
    const AditScale y = adit_scale_at_rest(&chart->axes[1]);
    adit_marks_add_rect(adit_chart_add_marks(chart, ADIT_ABOVE_ROWS), (AditPoint){x.low, y.low},
                        (AditPoint){x.high, y.high},
                        (AditMark){.stroke = loaded ? ADIT_INK : (AditPaint){0},
                                   .width = 4,
                                   .details = details,
                                   .scheme_change = loaded ? NULL : change});
    return adit_chart_finish(&chart);
}

static gboolean suits(const AditScene *scene)
{
    if (!adit_scene_is(scene, ADIT_CLUSTER) || !adit_scene_section(scene, "starts") ||
        !adit_scene_section(scene, "objective"))
        return FALSE;
    const AditSettings *settings = scene->run->request.settings;
    return scene->run->model->outputs <= MOST_CLUSTERS &&
           adit_settings_applies(settings, adit_settings_option(settings, "restarts"));
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditRun *run = scene->run;
    const AditJob aside = adit_job_aside(job);
    guint starts;
    g_autoptr(GArray) optima = find_optima(run, &starts, job, error);
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    g_autoptr(AditPlane) plane =
        optima ? adit_plane_for_groups(run->data, assignments, 0, &aside, error) : NULL;
    if (!plane)
        return NULL;
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("The distinct results that different starts reach")));
    panel->least_width = 170;
    panel->note = g_strdup_printf(adit_plural("%u starts reach %u result, drawn as %s against %s.",
                                              "%u starts reach %u results, drawn as %s against %s, "
                                              "the best first. The current one is framed.",
                                              optima->len),
                                  starts, optima->len, adit_attribute_title(plane->attributes[1]),
                                  adit_attribute_title(plane->attributes[0]));
    adit_legend_add_groups(panel->legend, assignments, 0, ADIT_KEY_MARKER);
    for (guint i = 0; i < MIN(optima->len, MOST_SHOWN); i++)
        if (!adit_panel_add(panel, cell_for(run, plane, &g_array_index(optima, Optimum, i), starts,
                                            &aside, error)))
            return NULL;
    return adit_panel_finish(&panel);
}

const AditView adit_optima_view = {
    .id = "optima",
    .title = N_("Optima"),
    .help = N_("The distinct results that different starts reach; a click loads one."),
    .places = ADIT_IN_CLUSTER,
    .suits = suits,
    .build = build,
};
