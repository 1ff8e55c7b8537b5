/* The mixed signals beside the sources that ICA recovers, each traced along the rows. */
#include "plot/layers/trace.h"
#include "plot/panel.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/projection/patterns.h"

enum {
    MOST_SIGNALS = 20,
};

/* Takes @title. */
static AditFigure *signal_chart(const AditTable *table, const AditColumn *values, char *title,
                                AditPaint paint)
{
    AditChart *chart = adit_chart_new(
        (AditAxis){_("Row"), ADIT_AXIS_WHOLE, 1, table->rows, .no_grid = TRUE},
        (AditAxis){.low = NAN, .high = NAN, .padded = TRUE, .fixed = TRUE}, g_strdup(title));
    chart->title = title;
    adit_chart_add_trace(chart, table, values, paint);
    return &chart->figure;
}

static AditFigure *mixed_chart(const AditProjection *ica, gsize index, GError **error)
{
    const AditTable *table = ica->model.training;
    AditFeature unscaled = ica->features->feature[index];
    unscaled.centre = 0;
    unscaled.scale = 1;
    g_autoptr(AditColumn) values = adit_column_new(table->rows, error);
    if (!values)
        return NULL;
    adit_feature_read(&unscaled, table, 0, table->rows, FALSE, values->values);
    g_autofree char *name = adit_feature_name(&unscaled, table);
    return signal_chart(table, values, g_strdup_printf(_("Mixed: %s"), name), ADIT_MUTED);
}

static AditFigure *source_chart(const AditProjection *ica, const GPtrArray *scores, gsize index)
{
    g_autofree char *name = adit_projection_name(ica, index);
    return signal_chart(ica->model.training, scores->pdata[index],
                        g_strdup_printf(_("Source: %s"), name), adit_group_paint(0));
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_projection(scene, ADIT_PROJECTION_ICA) != NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditProjection *ica = adit_projection_of(scene->run->model);
    const gsize count = MIN(ica->count, MOST_SIGNALS);
    g_autoptr(GPtrArray) scores = adit_projection_scores(ica, ica->model.training, job, error);
    if (!scores)
        return NULL;
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("The mixed signals, and the sources recovered from them")));
    panel->columns = 2;
    panel->linked = TRUE;
    if (count < ica->features->count)
        panel->note = g_strdup_printf(_("Showing the first %u of %s attributes."), (guint)count,
                                      adit_count_shown(ica->features->count).text);
    if (count < ica->count)
        adit_note_append(
            &panel->note,
            g_strdup_printf(_("Showing the first %zu of %zu components."), count, ica->count));
    for (gsize i = 0; i < count; i++)
        if (!adit_job_check(job, error) || !adit_panel_add(panel, mixed_chart(ica, i, error)) ||
            !adit_panel_add(panel, source_chart(ica, scores, i)))
            return NULL;
    return adit_panel_finish(&panel);
}

const AditView adit_sources_view = {
    .id = "sources",
    .title = N_("Sources"),
    .help = N_("The recovered sources beside the mixed signals, row by row."),
    .places = ADIT_PROJECTION_PLACES,
    .suits = suits,
    .build = build,
};
