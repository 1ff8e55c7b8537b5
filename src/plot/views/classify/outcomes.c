#include "plot/views/classify/outcomes.h"

#include "engine/evaluate/classes/predictions.h"

gboolean adit_scene_is_tested(const AditScene *scene, gboolean nominal)
{
    return adit_scene_is(scene, ADIT_CLASSIFY) && adit_scene_section(scene, "rmse") &&
           (adit_scene_section(scene, "confusion") != NULL) == nominal;
}

AditOutcomes adit_outcomes_of(const AditRun *run)
{
    const AditTable *table = adit_report_table(run->report, "predictions");
    const guint start = adit_predictions_start(table);
    return (AditOutcomes){table,
                          start,
                          table->attributes[start]->labels,
                          adit_table_stored_column(table, start)->values,
                          adit_table_stored_column(table, start + 1)->values,
                          !adit_settings_is(run->request.setup, "test", "file")};
}

typedef struct {
    AditFigure figure;
    AditFigure *inner;
} Detached;

static void clear_detached(AditFigure *figure)
{
    adit_figure_free(((Detached *)figure)->inner);
}

static void draw_detached(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    AditCanvas plain = *canvas;
    plain.selection = NULL;
    adit_figure_draw(((Detached *)figure)->inner, &plain, bounds);
}

static gboolean hit_detached(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    return adit_figure_hit(((Detached *)figure)->inner, (AditPointer){pointer.at, ADIT_HOVER}, hit);
}

static gboolean move_detached(AditFigure *figure, AditMove move)
{
    return adit_figure_move(((Detached *)figure)->inner, move);
}

AditFigure *adit_outcomes_figure(AditOutcomes outcomes, AditFigure *figure)
{
    static const AditFigureClass class = {sizeof(Detached), clear_detached, draw_detached,
                                          hit_detached, .move = move_detached};
    if (outcomes.selectable)
        return figure;
    Detached *detached = (Detached *)adit_figure_new(&class, g_strdup(figure->description));
    detached->inner = figure;
    return &detached->figure;
}

char *adit_largest_classes_note(guint shown, guint count)
{
    return g_strdup_printf(_("Showing the %u largest of %s classes."), shown,
                           adit_count_shown(count).text);
}
