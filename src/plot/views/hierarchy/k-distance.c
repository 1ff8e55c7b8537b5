/* DBSCAN's rows by the radius that would make each a core row. The curve's knee suggests the
 * radius. */
#include "engine/cluster/density/dbscan.h"
#include "plot/layers/points/points.h"
#include "plot/view.h"
#include "plot/views/hierarchy/cut-line.h"

static void update_radius(AditCutLine *line)
{
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    line->label = g_strdup_printf(_("Radius %s"), adit_number_shown(line->value, 3).text);
    line->change =
        g_strconcat("radius=", g_ascii_formatd(rounded, sizeof rounded, "%.3g", line->value), NULL);
}

static gboolean add_rows(AditChart *chart, const AditRun *run, const AditDbscanModel *model,
                         const AditJob *job, GError **error)
{
    g_autoptr(AditTable) rows =
        adit_table_view(run->data, model->sampled_rows, model->sampled, error);
    g_autoptr(AditTable) clusters = adit_table_view(adit_report_table(run->report, "assignments"),
                                                    model->sampled_rows, model->sampled, error);
    g_autoptr(AditColumn) shares = adit_column_new(model->sampled, error);
    g_autoptr(AditColumn) distances =
        adit_column_new_from(model->k_distances, model->sampled, error);
    if (!rows || !clusters || !shares || !distances)
        return FALSE;
    for (gsize i = 0; i < model->sampled; i++)
        shares->values[i] = (i + 1.0) / model->sampled;
    return adit_chart_add_points(chart, &(AditPointsStyle){rows, shares, distances, clusters},
                                 chart->legend, job, error);
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_dbscan_model(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditDbscanModel *model = adit_as_dbscan_model(scene->run->model);
    const double highest = MAX(model->k_distances[model->sampled - 1], model->radius);
    const guint neighbours = MAX(model->min_rows - 1, 1);
    g_autofree char *title =
        g_strdup_printf(adit_plural("Distance that takes in %u other row",
                                    "Distance that takes in %u other rows", neighbours),
                        neighbours);
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_("Rows, from crowded to isolated"), ADIT_AXIS_PERCENT, 0, 1, .padded = TRUE},
        (AditAxis){title, .high = highest, .padded = TRUE},
        g_strdup(_("The k-distance of each row, with the radius")));
    chart->note = g_strdup_printf(
        _("Rows below the line are core rows. The curve’s knee suggests a radius of %s."),
        adit_number_shown(model->suggested_radius, 3).text);
    if (!add_rows(chart, scene->run, model, job, error))
        return NULL;
    adit_chart_add_cut_line(chart, (AditCutLine){.value = model->radius,
                                                 .highest = 2 * highest,
                                                 .hint = _("Drag to change the radius"),
                                                 .update = update_radius});
    return adit_chart_finish(&chart);
}

const AditView adit_k_distance_view = {
    .id = "k-distance",
    .title = N_("k-distances"),
    .help = N_("Drag the line to set the radius."),
    .places = ADIT_IN_CLUSTER,
    .beside_scatter = TRUE,
    .suits = suits,
    .build = build,
};
