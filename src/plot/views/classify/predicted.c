/* The predictions of a numeric class against its values. */
#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/views/classify/outcomes.h"

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_tested(scene, FALSE);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    if (adit_settings_is(settings, "show", "learning"))
        return adit_learning_figure(scene->run, job, error);
    const AditOutcomes outcomes = adit_outcomes_of(scene->run);
    const AditTable *table = outcomes.table;
    const AditAttribute *attribute = adit_table_class(scene->run->data);
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (gsize row = 0; row < table->rows; row++) {
        low = fmin(low, fmin(outcomes.actual[row], outcomes.predicted[row]));
        high = fmax(high, fmax(outcomes.actual[row], outcomes.predicted[row]));
    }
    g_autofree char *actual = g_strdup_printf(_("Actual %s"), attribute->name);
    g_autofree char *predicted = g_strdup_printf(_("Predicted %s"), attribute->name);
    AditAxis axes[] = {adit_axis_for(attribute, low, high), adit_axis_for(attribute, low, high)};
    axes[0].title = actual;
    axes[1].title = predicted;
    g_autoptr(AditChart) chart = adit_chart_new(
        axes[0], axes[1], g_strdup_printf(_("Predicted against actual %s"), attribute->name));
    adit_marks_add_line(adit_chart_add_marks(chart, ADIT_BELOW_ROWS),
                        (const AditPoint[]){{low, low}, {high, high}}, 2,
                        (AditMark){.stroke = ADIT_MUTED, .width = 1.5, .dashed = TRUE});
    adit_legend_add(chart->legend, _("Perfect prediction"), ADIT_KEY_DASHES, ADIT_MUTED,
                    ADIT_SHAPE_CIRCLE);
    const AditPointsStyle style = {
        table, adit_table_stored_column(table, outcomes.start),
        adit_table_stored_column(table, outcomes.start + 1),
        .sources = {{table, outcomes.start}, {table, outcomes.start + 1}}};
    return adit_chart_add_points(chart, &style, NULL, job, error)
               ? adit_outcomes_figure(outcomes, adit_chart_finish(&chart))
               : NULL;
}

static const AditChoice pictures[] = {
    {"predictions", N_("Predicted against actual")},
    {"learning", N_("Learning curve")},
    {0},
};

static const AditOption options[] = {
    {"show", N_("Show"), N_("How the errors are shown"), ADIT_OPTION_CHOICE, "predictions",
     .choices = pictures},
    {0},
};

const AditView adit_predicted_view = {
    .id = "predicted",
    .title = N_("Errors"),
    .help = N_("Each row’s prediction against its actual value."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
