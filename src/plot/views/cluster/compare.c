/* Clusterings side by side on one plane, in matched colours, with the rows that differ ringed. */
#include "engine/base/memory.h"
#include "engine/catalog.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/evaluate/inspect/alignment.h"
#include "engine/evaluate/inspect/naming.h"
#include "plot/layers/points/cloud.h"
#include "plot/layers/points/points.h"
#include "plot/panel.h"
#include "plot/views/cluster/clustering.h"
#include "plot/views/common/plane.h"

enum {
    MOST_RUNS = 4,
    MOST_RINGS = 600,
    MOST_KEYS = 20,
};

static const double NOMINAL_JITTER = 0.3;

/* The scene's run, then the schemes of the option "with" or else the scene's other runs. */
static GPtrArray *gather_runs(const AditScene *scene, const AditSettings *settings,
                              const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)adit_run_unref);
    g_auto(GStrv) schemes = adit_list_split(adit_settings_text(settings, "with"));
    g_ptr_array_add(runs, adit_run_ref(scene->run));
    for (char **text = schemes; *text && runs->len < MOST_RUNS; text++) {
        g_autoptr(AditSettings) scheme = adit_catalog_parse_kind(*text, ADIT_CLUSTER, error);
        const AditRequest *request = &scene->run->request;
        AditRun *run =
            scheme
                ? adit_run(&(AditRequest){request->pipeline, scheme, request->setup, request->test},
                           0, job, error)
                : NULL;
        if (!run)
            return NULL;
        g_ptr_array_add(runs, run);
    }
    for (guint i = 0; !schemes[0] && scene->runs && i < scene->runs->len && runs->len < MOST_RUNS;
         i++)
        if (adit_run_scheme(scene->runs->pdata[i])->kind == ADIT_CLUSTER)
            g_ptr_array_add(runs, adit_run_ref(scene->runs->pdata[i]));
    return g_steal_pointer(&runs);
}

static gboolean add_rings(AditChart *chart, const AditPlane *plane, const AditAlignment *alignment,
                          GError **error)
{
    g_autoptr(AditColumn) x =
        adit_cloud_positions(plane->values[0], &chart->axes[0], plane->jitter.x, 0, error);
    g_autoptr(AditColumn) y =
        x ? adit_cloud_positions(plane->values[1], &chart->axes[1], plane->jitter.y, 1, error)
          : NULL;
    if (!y)
        return FALSE;
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    const gsize stride = (alignment->differing + MOST_RINGS - 1) / MOST_RINGS;
    for (gsize row = 0, seen = 0; row < plane->table->rows; row++)
        if (alignment->differs[row] && seen++ % stride == 0 &&
            isfinite(x->values[row] + y->values[row]))
            adit_marks_add_marker(marks, (AditPoint){x->values[row], y->values[row]},
                                  ADIT_SHAPE_CIRCLE,
                                  plane->table->rows > ADIT_MOST_MARKERS ? 3 : 5.5,
                                  (AditMark){.stroke = adit_faded(ADIT_INK, 0.8)});
    return TRUE;
}

static char *agreement_note(const AditAlignment *alignment)
{
    return g_strdup_printf(adit_plural("%s row differs; adjusted Rand %s",
                                       "%s rows differ; adjusted Rand %s", alignment->differing),
                           adit_count_shown(alignment->differing).text,
                           adit_number_shown(alignment->adjusted_rand, 3).text);
}

/* Names the options that tell a run from the others of its scheme, defaults too. */
static char *title_among(const GPtrArray *runs, guint index)
{
    const AditSettings *own = ((const AditRun *)runs->pdata[index])->request.settings;
    g_autofree char *summary = NULL;
    for (guint i = 0; i < runs->len && !summary; i++) {
        const AditSettings *other = ((const AditRun *)runs->pdata[i])->request.settings;
        if (other->scheme == own->scheme && !adit_settings_equal(other, own))
            summary = adit_settings_summary_beside(own, other);
    }
    if (!summary)
        summary = adit_settings_summary(own);
    return g_strconcat(_(own->scheme->title), *summary ? ": " : "", summary, NULL);
}

static AditFigure *new_cell(const AditPlane *plane, const GPtrArray *runs, guint index,
                            const AditAlignment *alignment, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) colours =
        adit_cluster_column(plane->table, alignment->clusters, alignment->k, error);
    g_autoptr(AditChart) chart = adit_plane_chart(plane, NULL);
    chart->title = title_among(runs, index);
    chart->note =
        index == 0 ? g_strdup(_("The others are compared with this")) : agreement_note(alignment);
    const AditPointsStyle style = {
        plane->table, plane->values[0], plane->values[1], colours, 0, .jitter = plane->jitter};
    return colours && adit_chart_add_points(chart, &style, NULL, job, error) &&
                   add_rings(chart, plane, alignment, error)
               ? adit_chart_finish(&chart)
               : NULL;
}

/* @differing holds 0 for a row on which any run differs from the first. */
static gboolean add_keys(AditPanel *panel, const AditRun *first, guint k, const gint32 *differing,
                         GError **error)
{
    g_autoptr(AditTable) table = adit_cluster_column(first->data, differing, 1, error);
    if (!table)
        return FALSE;
    if (k <= MOST_KEYS) {
        adit_legend_add_groups(panel->legend, adit_report_table(first->report, "assignments"), 0,
                               ADIT_KEY_MARKER);
        for (guint extra = first->model->outputs; extra < k; extra++)
            adit_legend_add(panel->legend, adit_count_shown(extra + 1).text, ADIT_KEY_MARKER,
                            adit_group_paint(extra), adit_group_shape(extra));
    }
    adit_legend_add(panel->legend, _("Differs from the first"), ADIT_KEY_RING, ADIT_INK,
                    ADIT_SHAPE_CIRCLE);
    adit_legend_link(panel->legend, table, 0, 0);
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditRun *first = scene->run;
    g_autoptr(GPtrArray) runs = gather_runs(scene, settings, job, error);
    if (runs && runs->len < 2)
        return adit_message_figure(g_strdup(_("Comparing takes two to four runs. Run another "
                                              "scheme or setting, or compare the linkages.")));
    g_autoptr(AditPlane) plane =
        runs ? adit_plane_for_groups(first->data, adit_report_table(first->report, "assignments"),
                                     0, job, error)
             : NULL;
    g_autofree gint32 *differing = plane ? adit_new(gint32, first->data->rows, error) : NULL;
    if (!differing)
        return NULL;
    plane->jitter = (AditPoint){NOMINAL_JITTER * (plane->attributes[0]->type == ADIT_NOMINAL),
                                NOMINAL_JITTER * (plane->attributes[1]->type == ADIT_NOMINAL)};
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup_printf(_("%u clusterings side by side"), runs->len));
    panel->columns = 2;
    guint k = 0;
    for (guint i = 0; i < runs->len; i++) {
        AditAlignment alignment = {0};
        const gboolean added =
            adit_align_clusterings(first, runs->pdata[i], &alignment, error) &&
            adit_panel_add(panel, new_cell(plane, runs, i, &alignment, job, error));
        for (gsize row = 0; added && row < first->data->rows; row++)
            differing[row] = alignment.differs[row] ? 0 : i == 0 ? ADIT_NOISE : differing[row];
        if (alignment.differing > MOST_RINGS && !panel->note)
            panel->note = g_strdup(_("Where many rows differ, a sample of them is ringed."));
        k = MAX(k, alignment.k);
        adit_alignment_clear(&alignment);
        if (!added)
            return NULL;
    }
    return add_keys(panel, first, k, differing, error) ? adit_panel_finish(&panel) : NULL;
}

static const AditOption options[] = {
    {"with", N_("With"), N_("Up to three other schemes, parted by commas"), ADIT_OPTION_TEXT,
     .hidden = TRUE},
    {0},
};

const AditView adit_compare_view = {
    .id = "compare",
    .title = N_("Compare"),
    .help = N_("Runs side by side, in matched colours, with the rows that differ ringed."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = adit_scene_is_clustered,
    .build = build,
};
