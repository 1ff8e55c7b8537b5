#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/views/mixture/footprint.h"

enum {
    CORNERS = 96,
    PERCENT_HELD = 95,
};

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    g_autofree AditFootprint *footprint = adit_footprint_new(plane, run, job, error);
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
            corners[i] = adit_footprint_point(footprint, c, adit_bell_radius(PERCENT_HELD / 100.0),
                                              2 * G_PI * i / CORNERS);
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
