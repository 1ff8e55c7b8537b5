#include "plot/views/distribution/painting-chart.h"

#include "plot/layers/points/points.h"
#include "plot/views/classify/regions.h"

/* About the shape of the page, so that a round spray makes a round blob. */
static const AditExtent EMPTY_CANVAS = {{0, 0}, {150, 100}};

/* Of the points' range, on each side. */
static const double MARGIN = 0.15;

static void widen(const AditTable *painting, guint column, gboolean with_margin, double *low,
                  double *high)
{
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (gsize row = 0; row < painting->rows; row++) {
        const double value = adit_table_value(painting, row, column);
        least = isfinite(value) ? fmin(least, value) : least;
        most = isfinite(value) ? fmax(most, value) : most;
    }
    if (with_margin && least <= most) {
        const double margin = least < most ? MARGIN * (most - least) : fmax(fabs(most), 1);
        *low = least - margin;
        *high = most + margin;
    }
    *low = fmin(*low, least);
    *high = fmax(*high, most);
}

AditExtent adit_painting_extent(const AditTable *painting, AditExtent extent)
{
    const gboolean empty = !(extent.low.x < extent.high.x);
    if (empty)
        extent = EMPTY_CANVAS;
    widen(painting, 0, empty, &extent.low.x, &extent.high.x);
    widen(painting, 1, empty, &extent.low.y, &extent.high.y);
    return extent;
}

static void draw_glass(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
}

/* It lies over the points, whose details would otherwise cover the place being painted. */
static gboolean hit_glass(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                          AditHit *hit)
{
    if (pointer.gesture == ADIT_CLICK)
        hit->outline = (AditRect){pointer.at.x, pointer.at.y, 1, 1};
    return TRUE;
}

static gboolean add_run(AditChart *chart, const AditPlane *plane, const AditRun *run,
                        const AditJob *job, GError **error)
{
    if (!adit_chart_add_regions(chart, plane, run->model, ADIT_OTHERS_FOLLOW, job, error))
        return FALSE;
    for (const AditOverlay *const *overlay = adit_overlays();
         adit_run_scheme(run)->kind == ADIT_CLUSTER && *overlay; overlay++)
        if (!(*overlay)->optional && (*overlay)->suits(run) &&
            !(*overlay)->add(chart, plane, run, job, error))
            return FALSE;
    return TRUE;
}

AditFigure *adit_painting_chart(const AditTable *painting, AditExtent extent, const AditRun *run,
                                char *note, const AditJob *job, GError **error)
{
    static const AditLayerClass glass = {sizeof(AditLayer), NULL, draw_glass, hit_glass};
    g_autofree char *given_note = note;
    g_autoptr(AditPlane) plane = adit_plane_of_columns(painting, 0, 1, job, error);
    if (!plane)
        return NULL;
    plane->low = extent.low;
    plane->high = extent.high;
    g_autoptr(AditChart) chart = adit_plane_chart(plane, g_strdup(_("Canvas")));
    chart->axes[0].padded = chart->axes[1].padded = FALSE;
    chart->no_handles = TRUE;
    chart->note = g_steal_pointer(&given_note);

    const AditTable *clusters = run ? adit_report_table(run->report, "assignments") : NULL;
    const AditPointsStyle style = {painting,
                                   plane->values[0],
                                   plane->values[1],
                                   clusters ? clusters : painting,
                                   clusters ? 0 : painting->class_column,
                                   .shape = {clusters ? painting : NULL, painting->class_column}};
    /* Without an entry the legend would take no room, and the first point would move the axes. */
    if (painting->rows == 0)
        adit_legend_add(chart->legend, _("No points yet"), ADIT_KEY_RING, ADIT_MUTED,
                        ADIT_SHAPE_CIRCLE);
    else if (!adit_chart_add_points(chart, &style, chart->legend, job, error))
        return NULL;
    if (run && !add_run(chart, plane, run, job, error))
        return NULL;
    adit_chart_add_layer(chart, &glass, ADIT_ABOVE_ROWS + 1);
    return adit_chart_finish(&chart);
}
