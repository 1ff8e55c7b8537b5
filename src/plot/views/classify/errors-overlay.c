#include "plot/views/classify/errors-overlay.h"

#include "engine/base/memory.h"
#include "plot/layers/marks.h"
#include "plot/layers/points/cloud.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    MOST_RINGS = 1500,
    MOST_LARGE_RINGS = 300,
};

/* For each row of @table, the row of the outcomes in which it is wrong, or -1. */
static gint32 *find_errors(const AditTable *table, AditOutcomes outcomes, gsize *count,
                           GError **error)
{
    g_autofree gint32 *by_id =
        adit_new(gint32, MAX(table->id_limit, outcomes.table->id_limit), error);
    gint32 *errors = by_id ? adit_new(gint32, table->rows, error) : NULL;
    for (gsize row = 0; errors && row < outcomes.table->rows; row++)
        if (!isnan(outcomes.actual[row]) && outcomes.actual[row] != outcomes.predicted[row])
            by_id[adit_table_id(outcomes.table, row)] = row + 1;
    for (gsize row = 0; errors && row < table->rows; row++)
        *count += (errors[row] = by_id[adit_table_id(table, row)] - 1) >= 0;
    return errors;
}

static gboolean add_rings(AditChart *chart, const AditPlane *plane, const AditRun *run,
                          GError **error)
{
    const AditOutcomes outcomes = adit_outcomes_of(run);
    const AditAttribute *classes = outcomes.table->attributes[outcomes.start];
    gsize count = 0;
    g_autoptr(AditColumn) x =
        adit_cloud_positions(plane->values[0], &chart->axes[0], plane->jitter.x, 0, error);
    g_autoptr(AditColumn) y =
        x ? adit_cloud_positions(plane->values[1], &chart->axes[1], plane->jitter.y, 1, error)
          : NULL;
    gint32 *errors = y ? find_errors(plane->table, outcomes, &count, error) : NULL;
    if (!errors)
        return FALSE;
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    const gboolean large = count <= MOST_LARGE_RINGS;
    const gsize stride = (count + MOST_RINGS - 1) / MOST_RINGS;
    guint rings = 0;
    for (gsize row = 0, seen = 0; row < plane->table->rows; row++) {
        const gint32 outcome = errors[row];
        const AditPoint at = {x->values[row], y->values[row]};
        errors[row] = -1;
        if (outcome < 0 || seen++ % stride != 0 || !isfinite(at.x + at.y))
            continue;
        errors[row] = rings++;
        g_autofree char *name = adit_table_row_name(plane->table, row);
        g_autofree char *actual = adit_attribute_show(classes, outcomes.actual[outcome], 4);
        g_autofree char *predicted = adit_attribute_show(classes, outcomes.predicted[outcome], 4);
        g_autofree char *details =
            g_strdup_printf(_("%s\nActual: %s\nPredicted: %s"), name, actual, predicted);
        adit_marks_add_marker(marks, at, ADIT_SHAPE_CIRCLE, large ? 7.5 : 4,
                              (AditMark){.stroke = adit_group_paint(outcomes.predicted[outcome]),
                                         .width = large ? 1.8 : 1.2,
                                         .details = details,
                                         .group = rings});
    }
    adit_marks_set_groups(marks, plane->table, errors, rings);
    adit_legend_add(chart->legend, _("Wrong"), ADIT_KEY_RING, ADIT_INK, ADIT_SHAPE_CIRCLE);
    adit_note_append(
        &chart->note,
        count == 0 ? g_strdup(_("No tested row is predicted wrongly."))
        : stride > 1
            ? g_strdup_printf(
                  _("A sample of the %s errors is ringed, in the colour of the predicted class."),
                  adit_count_shown(count).text)
            : g_strdup(_("A ring has the colour of the predicted class.")));
    return TRUE;
}

AditFigure *adit_errors_figure(const AditRun *run, const AditSettings *settings, const AditJob *job,
                               GError **error)
{
    const AditOutcomes outcomes = adit_outcomes_of(run);
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditTable) rows = outcomes.selectable
                                    ? adit_table_ref(run->data)
                                    : adit_run_prepare(run, run->request.test, &aside, error);
    g_autoptr(AditPlane) plane = rows ? adit_class_plane(rows, settings, job, error) : NULL;
    g_autoptr(AditChart) chart =
        plane
            ? adit_class_plane_chart(
                  plane, g_strdup(_("The rows, with a ring around each that is predicted wrongly")),
                  job, error)
            : NULL;
    return chart && add_rings(chart, plane, run, error)
               ? adit_outcomes_figure(outcomes, adit_chart_finish(&chart))
               : NULL;
}

static gboolean suits(const AditRun *run)
{
    return adit_scene_is_tested(&(AditScene){run->data, (AditRun *)run}, TRUE) &&
           adit_outcomes_of(run).selectable;
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    return add_rings(chart, plane, run, error);
}

const AditOverlay adit_errors_overlay = {"errors", N_("Errors"), .suits = suits, .add = add};
