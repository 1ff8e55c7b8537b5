/* Each class against the rest as the threshold on its probability falls, and the learning curve. */
#include "engine/evaluate/classes/roc.h"
#include "engine/base/memory.h"
#include "plot/layers/marks.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    MOST_CURVES = 12,
};

typedef struct {
    AditChart *chart;
    AditMarks *lines;
    AditMarks *stops;
    AditOutcomes outcomes;
    const AditTable *scores;
    gboolean roc;
} Curves;

static AditPoint place_of(const Curves *curves, const AditThreshold *threshold)
{
    return curves->roc ? (AditPoint){threshold->false_positive_rate, threshold->recall}
                       : (AditPoint){threshold->recall, threshold->precision};
}

static double score_of(const Curves *curves, guint label, const char *id)
{
    return adit_table_value(curves->scores, label, adit_table_find(curves->scores, id));
}

static void add_stop(const Curves *curves, const AditThreshold *threshold, const char *heading,
                     AditMark mark, guint label)
{
    g_autofree char *details =
        g_strdup_printf(_("%s\nRecall: %s\nFalse positive rate: %s\nPrecision: %s"), heading,
                        adit_share_shown(threshold->recall).text,
                        adit_share_shown(threshold->false_positive_rate).text,
                        adit_share_shown(threshold->precision).text);
    mark.details = details;
    if (!isnan(place_of(curves, threshold).y))
        adit_marks_add_marker(mark.fill.kind ? curves->stops : curves->lines,
                              place_of(curves, threshold), adit_group_shape(label),
                              mark.fill.kind ? 5.5 : 3, mark);
}

static gboolean add_curve(const Curves *curves, guint label, GError **error)
{
    const AditTable *table = curves->outcomes.table;
    const char *name = adit_labels_get(curves->outcomes.labels, label);
    double average_precision = 0;
    g_autoptr(GArray) thresholds = adit_threshold_curve(
        adit_table_stored_column(table, curves->outcomes.start + 2 + label)->values,
        curves->outcomes.actual, table->weights, table->rows, label, &average_precision, error);
    if (!thresholds)
        return FALSE;
    /* Precision does not change linearly between thresholds, so it is drawn in steps. */
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    AditPoint last = {0, 0};
    for (guint i = 0; i < thresholds->len; i++) {
        const AditThreshold *threshold = &g_array_index(thresholds, AditThreshold, i);
        const AditPoint pair[] = {{last.x, curves->roc ? last.y : threshold->precision},
                                  place_of(curves, threshold)};
        if (!curves->roc && threshold->recall == last.x)
            continue;
        g_array_append_vals(points, pair, 2);
        last = pair[1];
        g_autofree char *heading =
            g_strdup_printf(_("%s, from a probability of %s"), name,
                            adit_number_shown(threshold->probability, 3).text);
        add_stop(curves, threshold, heading, (AditMark){0}, label);
    }
    const AditPaint paint = adit_group_paint(label);
    adit_marks_add_line(curves->lines, (const AditPoint *)points->data, points->len,
                        (AditMark){.stroke = paint, .width = 2.2});
    g_autofree char *heading = g_strdup_printf(_("%s, as predicted"), name);
    add_stop(curves,
             &(AditThreshold){NAN, score_of(curves, label, "recall"),
                              score_of(curves, label, "false_positive_rate"),
                              score_of(curves, label, "precision")},
             heading, (AditMark){paint, ADIT_PAPER, 1.5}, label);
    g_autofree char *entry = g_strdup_printf(
        "%s: %s", name,
        adit_decimals_shown(curves->roc ? score_of(curves, label, "roc_area") : average_precision,
                            3)
            .text);
    adit_legend_add(curves->chart->legend, entry, ADIT_KEY_MARKER, paint, adit_group_shape(label));
    if (curves->outcomes.selectable)
        adit_legend_link(curves->chart->legend, table, curves->outcomes.start, label);
    return TRUE;
}

static AditChart *new_chart(gboolean roc)
{
    AditChart *chart =
        adit_chart_new((AditAxis){roc ? _("False positive rate") : _("Recall"), ADIT_AXIS_PERCENT,
                                  0, 1, .padded = TRUE},
                       (AditAxis){roc ? _("True positive rate (recall)") : _("Precision"),
                                  ADIT_AXIS_PERCENT, 0, 1, .padded = TRUE},
                       g_strdup(roc ? _("ROC curves of each class against the rest")
                                    : _("Precision–recall curves of each class against the rest")));
    adit_legend_add_heading(chart->legend, roc ? _("ROC area") : _("Average precision"));
    chart->note = g_strdup(
        _("Each class against the rest. A marker shows the predictions as they were made."));
    if (roc)
        adit_marks_add_line(
            adit_chart_add_marks(chart, ADIT_BELOW_ROWS), (const AditPoint[]){{0, 0}, {1, 1}}, 2,
            (AditMark){.stroke = ADIT_MUTED, .dashed = TRUE, .details = _("Guessing")});
    return chart;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_tested(scene, TRUE);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    if (adit_settings_is(settings, "curve", "learning"))
        return adit_learning_figure(scene->run, job, error);
    const gboolean roc = adit_settings_is(settings, "curve", "roc");
    g_autoptr(AditChart) chart = new_chart(roc);
    const Curves curves = {chart,
                           adit_chart_add_marks(chart, ADIT_ROWS),
                           adit_chart_add_marks(chart, ADIT_ABOVE_ROWS),
                           adit_outcomes_of(scene->run),
                           adit_report_table(scene->run->report, "classes"),
                           roc};
    g_autofree double *sizes = adit_new(double, curves.scores->rows, error);
    if (!sizes)
        return NULL;
    guint defined = 0;
    for (guint label = 0; label < curves.scores->rows; label++)
        defined += (sizes[label] = isnan(score_of(&curves, label, "roc_area"))
                                       ? 0
                                       : score_of(&curves, label, "rows")) > 0;
    if (defined == 0)
        return adit_message_figure(g_strdup(_("A curve needs tested rows of two classes.")));
    g_autoptr(GArray) labels = adit_largest_positions(sizes, curves.scores->rows, MOST_CURVES);
    for (guint i = 0; i < labels->len; i++)
        if (!adit_job_check(job, error) ||
            !add_curve(&curves, g_array_index(labels, guint, i), error))
            return NULL;
    if (labels->len < defined)
        adit_note_append(&chart->note, adit_largest_classes_note(labels->len, defined));
    return adit_chart_finish(&chart);
}

static const AditChoice kinds[] = {
    {"roc", N_("ROC")},
    {"precision-recall", N_("Precision–recall")},
    {"learning", N_("Learning curve")},
    {0},
};

static const AditOption options[] = {
    {"curve", N_("Curve"), N_("What is drawn against what"), ADIT_OPTION_CHOICE, "roc",
     .choices = kinds},
    {0},
};

const AditView adit_roc_view = {
    .id = "roc",
    .title = N_("ROC"),
    .help = N_("How well the probabilities rank each class, and how more rows would help."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
