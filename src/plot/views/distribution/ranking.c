#include "plot/layers/marks.h"
#include "plot/view.h"

enum {
    MOST_BARS = 25,
};

static gboolean suits(const AditScene *scene)
{
    const AditSection *gains = adit_scene_section(scene, "information_gain");
    return adit_scene_is(scene, ADIT_FILTER) && gains && gains->rows > 0;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditSection *gains = adit_scene_section(scene, "information_gain");
    const guint count = MIN(gains->rows, MOST_BARS);
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < count; i++)
        adit_labels_add(names, adit_labels_get(gains->row_labels, i));
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_(gains->title), ADIT_AXIS_LINEAR, 0,
                   gains->values[0] > 0 ? 1.04 * gains->values[0] : 1, .fixed = TRUE},
        (AditAxis){NULL, ADIT_AXIS_NOMINAL, .labels = names, .reversed = TRUE},
        g_strdup(_("The inputs that are kept, by information gain")));
    if (count < gains->rows)
        chart->note = g_strdup_printf(_("Top %u of %s"), count, adit_count_shown(gains->rows).text);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    for (guint i = 0; i < count; i++) {
        const AditNumberText gain = adit_number_shown(gains->values[i], 3);
        g_autofree char *details =
            g_strdup_printf(_("%s\n%s bits a row"), adit_labels_get(names, i), gain.text);
        adit_marks_add_rect(marks, (AditPoint){0, i - 0.38},
                            (AditPoint){gains->values[i], i + 0.38},
                            (AditMark){adit_paint(ADIT_PAINT_SHADE, 0.6), .label = gain.text,
                                       .label_size = 0.88, .details = details});
    }
    return adit_chart_finish(&chart);
}

const AditView adit_ranking_view = {
    .id = "ranking",
    .title = N_("Ranking"),
    .help = N_("How much each input that is kept tells about the class."),
    .places = ADIT_IN_PREPROCESS,
    .suits = suits,
    .build = build,
};
