#include "plot/layers/marks.h"
#include "plot/views/mixture/footprint.h"

enum {
    CORNERS = 96,
};

static const double HELD = 0.95;

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    g_autofree AditFootprint *footprint = adit_footprint_new(plane, run, job, error);
    if (!footprint || footprint->k == 0)
        return footprint != NULL;
    const AditLabels *names = adit_report_table(run->report, "assignments")->attributes[0]->labels;
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    for (guint c = 0; c < footprint->k; c++) {
        AditPoint corners[CORNERS + 1];
        for (int i = 0; i <= CORNERS; i++)
            corners[i] =
                adit_footprint_point(footprint, c, adit_bell_radius(HELD), 2 * G_PI * i / CORNERS);
        g_autofree char *details = g_strdup_printf(
            _("Cluster %s\nWeight: %s\nThe ellipse holds %s of it"), adit_labels_get(names, c),
            adit_share_shown(footprint->bells[c].weight).text, adit_share_shown(HELD).text);
        adit_marks_add_line(marks, corners, CORNERS + 1,
                            (AditMark){.stroke = adit_group_paint(c),
                                       .width = footprint->k > 8 ? 1.3 : 1.8,
                                       .details = details});
    }
    g_autofree char *key = g_strdup_printf(_("%s ellipse"), adit_share_shown(HELD).text);
    adit_legend_add(chart->legend, key, ADIT_KEY_LINE, ADIT_MUTED, ADIT_SHAPE_CIRCLE);
    return TRUE;
}

const AditOverlay adit_ellipses_overlay = {"ellipses", N_("Ellipses"),
                                           .suits = adit_run_has_footprint, .add = add};
