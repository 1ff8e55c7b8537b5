#include "plot/layers/marks.h"
#include "plot/view.h"

enum {
    MOST_MARKERS = 100,
};

static gboolean suits(const AditScene *scene)
{
    return adit_scene_section(scene, "error_by_k") != NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTable *errors = adit_scene_section(scene, "error_by_k")->table;
    const gsize chosen = (gsize)adit_report_number(scene->run->report, "k");
    const gboolean nominal = adit_table_class(scene->table)->labels != NULL;
    const char *title = nominal ? _("Leave-one-out error rate")
                        : adit_settings_boolean(scene->run->model->settings, "squared-error")
                            ? _("Leave-one-out mean squared error")
                            : _("Leave-one-out mean absolute error");
    const double first = adit_table_value(errors, 0, 1);
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_("Neighbours"), ADIT_AXIS_WHOLE, 1, errors->rows, .padded = TRUE},
        (AditAxis){title, nominal ? ADIT_AXIS_PERCENT : ADIT_AXIS_LINEAR, first, first,
                   .padded = TRUE},
        g_strdup(_("The error for each number of neighbours")));
    chart->title = g_strdup_printf(_("The error is least at k = %zu"), chosen);
    g_autofree AditPoint *points = g_new(AditPoint, errors->rows);
    for (gsize i = 0; i < errors->rows; i++)
        adit_chart_include(chart, points[i] = (AditPoint){i + 1, adit_table_value(errors, i, 1)});
    const AditPaint paint = adit_paint(ADIT_PAINT_SHADE, 0.7);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    adit_marks_add_line(marks, points, errors->rows, (AditMark){.stroke = paint, .width = 2});
    for (gsize k = 1; k <= errors->rows; k++) {
        if (k != chosen && errors->rows > MOST_MARKERS)
            continue;
        const double value = points[k - 1].y;
        g_autofree char *details =
            g_strdup_printf("k = %zu\n%s", k,
                            (nominal ? adit_share_shown(value) : adit_number_shown(value, 4)).text);
        adit_marks_add_marker(
            marks, points[k - 1], ADIT_SHAPE_CIRCLE, k == chosen ? 7 : 3.5,
            (AditMark){paint, k == chosen ? ADIT_INK : paint, 1.5, .details = details});
    }
    return adit_chart_finish(&chart);
}

const AditView adit_best_k_view = {
    .id = "best-k",
    .title = N_("Best k"),
    .help = N_("The leave-one-out error for each number of neighbours."),
    .places = ADIT_IN_CLASSIFY,
    .suits = suits,
    .build = build,
};
