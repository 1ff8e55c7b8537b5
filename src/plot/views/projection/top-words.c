#include "plot/layers/marks.h"
#include "plot/panel.h"
#include "plot/views/projection/patterns.h"

enum {
    MOST_PARTS = 100,
    /* With fewer attributes, the heat map of the parts already names them all. */
    LEAST_WORDS = 20,
};

static gboolean suits(const AditScene *scene)
{
    const AditProjection *nmf = adit_scene_projection(scene, ADIT_PROJECTION_NMF);
    return nmf && nmf->features->count >= LEAST_WORDS;
}

static AditFigure *words_of_part(const AditProjection *nmf, gsize part, gsize count, GError **error)
{
    const double *weights = nmf->patterns + part * nmf->features->count;
    g_autofree guint32 *order = adit_projection_ranking(nmf, part, error);
    if (!order)
        return NULL;
    g_autoptr(AditLabels) words = adit_labels_new();
    for (gsize i = 0; i < count && weights[order[i]] > 0; i++) {
        g_autofree char *word =
            adit_feature_name(&nmf->features->feature[order[i]], nmf->model.training);
        adit_labels_add_distinct(words, word);
    }
    char *name = adit_projection_name(nmf, part);
    AditChart *chart = adit_chart_new(
        (AditAxis){.kind = ADIT_AXIS_HIDDEN, .high = weights[order[0]], .fixed = TRUE},
        (AditAxis){.kind = ADIT_AXIS_NOMINAL, .labels = words, .reversed = TRUE, .fixed = TRUE},
        g_strdup_printf(_("The strongest words of %s"), name));
    chart->title = name;
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    for (guint i = 0; i < adit_labels_count(words); i++) {
        const AditNumberText weight = adit_number_shown(weights[order[i]], 2);
        g_autofree char *details = g_strdup_printf(_("%s\nWeight in %s: %s"),
                                                   adit_labels_get(words, i), name, weight.text);
        adit_marks_add_rect(marks, (AditPoint){0, i - 0.4}, (AditPoint){weights[order[i]], i + 0.4},
                            (AditMark){adit_paint(ADIT_PAINT_SHADE, 0.6), .label = weight.text,
                                       .label_size = 0.8, .details = details});
    }
    return &chart->figure;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditProjection *nmf = adit_projection_of(scene->run->model);
    const gsize count = adit_settings_integer(settings, "words");
    g_autoptr(AditPanel) panel = adit_panel_new(g_strdup(_("The strongest words of each part")));
    panel->least_width = 150;
    /* Every word needs a line of its own. */
    panel->aspect = 0.85 * panel->least_width / (14.0 * count + 50);
    if (nmf->count > MOST_PARTS)
        panel->note = g_strdup_printf(_("Showing the first %zu of %zu components."),
                                      (gsize)MOST_PARTS, nmf->count);
    for (gsize part = 0; part < MIN(nmf->count, MOST_PARTS); part++)
        if (!adit_job_check(job, error) ||
            !adit_panel_add(panel, words_of_part(nmf, part, count, error)))
            return NULL;
    return adit_panel_finish(&panel);
}

static const AditOption options[] = {
    {"words", N_("Words"), N_("How many to list for each part"), ADIT_OPTION_INTEGER, "10", 1,
     LEAST_WORDS},
    {0},
};

const AditView adit_top_words_view = {
    .id = "top-words",
    .title = N_("Top Words"),
    .help = N_("The words, or other attributes, that weigh most in each part."),
    .places = ADIT_PROJECTION_PLACES,
    .options = options,
    .suits = suits,
    .build = build,
};
