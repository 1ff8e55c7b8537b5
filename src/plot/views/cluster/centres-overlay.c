#include "engine/cluster/density/dbscan.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "plot/layers/marks.h"
#include "plot/views/hierarchy/centre-handles.h"

enum {
    /* More numbered centres than this would hide the rows. */
    MOST_NUMBERED = 30,
};

/* The mean of a chain or a ring of rows lies outside it, and would only mislead. */
static gboolean suits(const AditRun *run)
{
    const AditHierarchyModel *tree = adit_as_hierarchy_model(run->model);
    if ((tree && tree->hierarchy->edges) || adit_as_dbscan_model(run->model))
        return FALSE;
    return adit_report_table(run->report, "centres") &&
           adit_report_table(run->report, "assignments");
}

/* At a step of the timeline, a line leads from where each centre was. */
static gboolean add_trails(AditMarks *marks, const AditPlane *plane, const AditRun *run,
                           const AditPoint *places, const AditJob *job, GError **error)
{
    const AditTable *former = adit_report_table(run->report, "former_centres");
    g_autofree AditPoint *starts = former ? adit_plane_place(plane, former, job, error) : NULL;
    for (guint c = 0; starts && c < former->rows; c++) {
        if (isnan(starts[c].x + starts[c].y))
            continue;
        adit_marks_add_line(marks, (const AditPoint[]){starts[c], places[c]}, 2,
                            (AditMark){.stroke = ADIT_INK, .width = 2});
        adit_marks_add_marker(marks, starts[c], ADIT_SHAPE_CIRCLE, 4,
                              (AditMark){ADIT_PAPER, ADIT_INK, 1.5});
    }
    return !former || starts;
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    const AditTable *centres = adit_report_table(run->report, "centres");
    const AditSection *sizes = adit_report_find(run->report, "sizes");
    const AditLabels *names = adit_report_table(run->report, "assignments")->attributes[0]->labels;
    g_autofree AditPoint *places = adit_plane_place(plane, centres, job, error);
    if (!places)
        return FALSE;
    const gboolean numbered = centres->rows <= MOST_NUMBERED;
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    if (!add_trails(marks, plane, run, places, job, error))
        return FALSE;
    gboolean any = FALSE;
    for (guint c = 0; c < MIN(centres->rows, adit_labels_count(names)); c++) {
        if (isnan(places[c].x + places[c].y) || (sizes && sizes->values[c] == 0))
            continue;
        const AditNumberText number = adit_number_exact(c + 1);
        g_autofree char *details =
            g_strdup_printf(_("Centre of cluster %s"), adit_labels_get(names, c));
        adit_marks_add_marker(marks, places[c], ADIT_SHAPE_CIRCLE, numbered ? 12 : 5.5,
                              (AditMark){ADIT_PAPER});
        adit_marks_add_marker(marks, places[c], ADIT_SHAPE_CIRCLE, numbered ? 9.5 : 4,
                              (AditMark){adit_group_paint(c), ADIT_INK, 1.5,
                                         .label = numbered ? number.text : NULL, .label_size = 0.9,
                                         .details = details});
        any = TRUE;
    }
    if (any)
        adit_legend_add(chart->legend, _("Centre"), ADIT_KEY_RING, ADIT_INK, ADIT_SHAPE_CIRCLE);
    return plane->read_only || adit_chart_add_centre_handles(chart, plane, run, places, job, error);
}

const AditOverlay adit_centres_overlay = {"centres", N_("Centres"), .suits = suits, .add = add};
