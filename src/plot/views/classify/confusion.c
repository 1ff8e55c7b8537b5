/* Where a classifier goes wrong: the matrix, each class's scores, or the errors among the rows. */
#include "plot/views/classify/errors-overlay.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"

enum {
    SCORE_COUNT = 4,
};

static const char *const SCORES[SCORE_COUNT] = {"precision", "recall", "f_measure", "roc_area"};

/* A @label of -1 is the average, which the report has under the same ids. */
static void add_scores(AditWorksheet *sheet, const AditRun *run, gint label)
{
    const AditTable *scores = adit_report_table(run->report, "classes");
    const AditOutcomes outcomes = adit_outcomes_of(run);
    const AditNumberText rows = adit_weight_shown(
        label < 0 ? adit_report_number(run->report, "total")
                  : adit_table_value(scores, label, adit_table_find(scores, "rows")));
    AditCell cells[SCORE_COUNT + 2] = {{_("Weighted average"), .bold = TRUE}, {rows.text}};
    if (label >= 0) {
        cells[0] = adit_class_cell(outcomes.labels, label);
        cells[0].range_count = 1;
        cells[0].ranges[0] = (AditRowRange){outcomes.start, label, label};
    }
    const char *const meanings[SCORE_COUNT] = {
        _("Precision\nOf the rows predicted as the class, the share that are in it"),
        _("Recall\nOf the rows in the class, the share predicted as it"),
        _("F-measure\nThe harmonic mean of precision and recall"),
        _("ROC area\nThe chance that a row of the class is ranked above a row of another"),
    };
    AditNumberText texts[SCORE_COUNT];
    for (int i = 0; i < SCORE_COUNT; i++) {
        const double score =
            label < 0 ? adit_report_number(run->report, SCORES[i])
                      : adit_table_value(scores, label, adit_table_find(scores, SCORES[i]));
        texts[i] = adit_decimals_shown(score, 3);
        cells[i + 2] = (AditCell){texts[i].text, .details = meanings[i],
                                  .bar = adit_group_paint(label), .share = score};
    }
    adit_worksheet_add_line(sheet, cells, label <= 0);
}

static AditFigure *scores_figure(const AditRun *run)
{
    const AditTable *scores = adit_report_table(run->report, "classes");
    const AditOutcomes outcomes = adit_outcomes_of(run);
    AditWorksheet *sheet =
        adit_worksheet_new(SCORE_COUNT + 2, outcomes.selectable ? outcomes.table : NULL,
                           g_strdup(_("Precision, recall, F-measure and ROC area by class")));
    AditCell headings[SCORE_COUNT + 2] = {{_("Class"), .muted = TRUE}, {_("Rows"), .muted = TRUE}};
    for (int i = 0; i < SCORE_COUNT; i++)
        headings[i + 2] =
            (AditCell){adit_attribute_title(scores->attributes[adit_table_find(scores, SCORES[i])]),
                       .muted = TRUE};
    adit_worksheet_add_line(sheet, headings, FALSE);
    for (guint label = 0; label < scores->rows; label++)
        add_scores(sheet, run, label);
    add_scores(sheet, run, -1);
    return adit_worksheet_figure(sheet);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_tested(scene, TRUE);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    if (adit_settings_is(settings, "show", "scores"))
        return scores_figure(scene->run);
    if (adit_settings_is(settings, "show", "errors"))
        return adit_errors_figure(scene->run, settings, job, error);
    return adit_confusion_matrix_figure(scene->run, adit_settings_is(settings, "show", "shares"),
                                        error);
}

static const AditChoice pictures[] = {
    {"counts", N_("Counts")},
    {"shares", N_("Shares of each class")},
    {"scores", N_("Scores by class")},
    {"errors", N_("Errors on the scatter")},
    {0},
};

static const AditOption options[] = {
    {"show", N_("Show"), N_("How the errors are shown"), ADIT_OPTION_CHOICE, "counts",
     .choices = pictures},
    ADIT_CLASS_PLANE_OPTIONS("show=errors"),
    {0},
};

const AditView adit_confusion_view = {
    .id = "confusion",
    .title = N_("Confusion"),
    .help = N_("Which classes are taken for which; a click on a cell selects its rows."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
