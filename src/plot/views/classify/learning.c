/* The score against the number of training rows. */
#include "engine/evaluate/classes/learning-curve.h"
#include "plot/layers/marks.h"
#include "plot/views/classify/outcomes.h"

static void add_curve(AditChart *chart, const AditTable *curve, guint column, gboolean nominal)
{
    const gboolean held_out = column == 1;
    const AditPaint paint = held_out ? adit_paint(ADIT_PAINT_SHADE, 0.8) : ADIT_MUTED;
    const char *title = adit_attribute_title(curve->attributes[column]);
    AditMarks *marks = adit_chart_add_marks(chart, held_out ? ADIT_ABOVE_ROWS : ADIT_ROWS);
    g_autofree AditPoint *points = g_new(AditPoint, curve->rows);
    for (gsize row = 0; row < curve->rows; row++) {
        points[row] =
            (AditPoint){adit_table_value(curve, row, 0), adit_table_value(curve, row, column)};
        adit_chart_include(chart, points[row]);
    }
    adit_marks_add_line(
        marks, points, curve->rows,
        (AditMark){.stroke = paint, .width = held_out ? 2.5 : 1.5, .dashed = !held_out});
    for (gsize row = 0; row < curve->rows; row++) {
        g_autofree char *details = g_strdup_printf(
            _("%s: %s\nTraining rows: %s"), title,
            (nominal ? adit_share_shown(points[row].y) : adit_number_shown(points[row].y, 4)).text,
            adit_count_shown(points[row].x).text);
        adit_marks_add_marker(marks, points[row], ADIT_SHAPE_CIRCLE, held_out ? 4 : 3,
                              (AditMark){paint, .details = details});
    }
    adit_legend_add(chart->legend, title, held_out ? ADIT_KEY_LINE : ADIT_KEY_DASHES, paint,
                    ADIT_SHAPE_CIRCLE);
}

AditFigure *adit_learning_figure(const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) curve = adit_learning_curve(run, job, error);
    if (!curve)
        return NULL;
    if (curve->rows == 0)
        return adit_message_figure(
            g_strdup(_("The scheme cannot be fitted on fewer of these rows.")));
    const gboolean nominal = adit_table_class(run->data)->labels != NULL;
    const double first = adit_table_value(curve, 0, 0);
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_("Training rows"), curve->rows > 8 ? ADIT_AXIS_LOG : ADIT_AXIS_WHOLE, first,
                   first, .padded = TRUE},
        (AditAxis){nominal ? _("Accuracy") : _("RMSE"),
                   nominal ? ADIT_AXIS_PERCENT : ADIT_AXIS_LINEAR, nominal, nominal,
                   .padded = TRUE},
        g_strdup(_("Learning curve: the score against the number of training rows")));
    add_curve(chart, curve, 1, nominal);
    add_curve(chart, curve, 2, nominal);
    chart->note = g_strdup(_("The scheme is refitted on more and more of the shuffled rows, and "
                             "tested on rows that it never sees."));
    return adit_chart_finish(&chart);
}
