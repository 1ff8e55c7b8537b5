#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/views/mixture/footprint.h"

enum {
    CORNERS = 96,
    PERCENT_HELD = 95,
};

/* Of the rows' range. A skewed component's ellipse could otherwise squeeze them into a corner. */
static const double MOST_WIDENING = 0.5;

static AditPoint corner(const AditFootprint *footprint, guint c, int i)
{
    return adit_footprint_point(footprint, c, adit_bell_radius(PERCENT_HELD / 100.0),
                                2 * G_PI * i / CORNERS);
}

static double within_reach(const AditAxis *axis, double value)
{
    const double reach = MOST_WIDENING * (axis->high - axis->low);
    return CLAMP(value, axis->low - reach, axis->high + reach);
}

static gboolean make_room(AditChart *chart, const AditPlane *plane, const AditRun *run,
                          const AditJob *job, GError **error)
{
    const AditAxis axes[] = {chart->axes[0], chart->axes[1]};
    g_autoptr(AditModel) last = adit_last_mixture(run, job, error);
    g_autofree AditFootprint *footprint = last ? adit_footprint_new(plane, last, job, error) : NULL;
    for (guint c = 0; footprint && c < footprint->k; c++)
        for (int i = 0; i < CORNERS; i++) {
            const AditPoint point = corner(footprint, c, i);
            adit_chart_include(chart, (AditPoint){within_reach(&axes[0], point.x),
                                                  within_reach(&axes[1], point.y)});
        }
    return footprint != NULL;
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    if (!make_room(chart, plane, run, job, error))
        return FALSE;
    g_autofree AditFootprint *footprint = adit_footprint_new(plane, run->model, job, error);
    if (!footprint || footprint->k == 0)
        return footprint != NULL;
    const AditLabels *names = adit_report_table(run->report, "assignments")->attributes[0]->labels;
    /* The lines lie over the rows, but leave the pointer to them. */
    AditMarks *lines = adit_chart_add_marks(chart, ADIT_ROWS);
    AditMarks *targets = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    const double width = footprint->k > 8 ? 1.3 : 1.8;
    for (guint c = 0; c < footprint->k; c++) {
        AditPoint corners[CORNERS + 1];
        for (int i = 0; i <= CORNERS; i++)
            corners[i] = corner(footprint, c, i);
        g_autofree char *details = g_strdup_printf(
            _("Cluster %s\nWeight: %s\nThe ellipse holds %d%% of it"), adit_labels_get(names, c),
            adit_share_shown(footprint->bells[c].weight).text, PERCENT_HELD);
        if (plane->table->rows > ADIT_MOST_MARKERS)
            adit_marks_add_line(
                lines, corners, CORNERS + 1,
                (AditMark){.stroke = adit_faded(ADIT_PAPER, 0.85), .width = width + 2});
        adit_marks_add_line(lines, corners, CORNERS + 1,
                            (AditMark){.stroke = adit_group_paint(c), .width = width});
        adit_marks_add_line(targets, corners, CORNERS + 1, (AditMark){.details = details});
    }
    g_autofree char *key = g_strdup_printf(_("%d%% ellipse"), PERCENT_HELD);
    adit_legend_add(chart->legend, key, ADIT_KEY_LINE, ADIT_MUTED, ADIT_SHAPE_CIRCLE);
    return TRUE;
}

const AditOverlay adit_ellipses_overlay = {"ellipses", N_("Ellipses"),
                                           .suits = adit_run_has_footprint, .add = add};
