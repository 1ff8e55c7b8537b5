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

AditNumberText adit_weight_shown(double weight)
{
    return weight >= 1000 ? adit_count_shown(round(weight)) : adit_number_shown(weight, 4);
}

char *adit_rows_shown(double weight)
{
    return g_strdup_printf(
        adit_plural("%s row", "%s rows", weight == 1 ? 1 : (gulong)CLAMP(ceil(weight), 2, 1e15)),
        adit_weight_shown(weight).text);
}

AditNumberText adit_decimals_shown(double value, int decimals)
{
    AditNumberText number = adit_number_shown(value, 3);
    if (fabs(value) < 1e15)
        g_snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    return number;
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

AditNumberText adit_probability_shown(double probability)
{
    const double least = 0.001;
    if (probability <= 0 || probability >= 1 || fmin(probability, 1 - probability) >= least)
        return adit_share_shown(probability);
    AditNumberText bound;
    g_snprintf(bound.text, sizeof bound.text, "%s %s", probability < least ? "<" : ">",
               adit_share_shown(CLAMP(probability, least, 1 - least)).text);
    return bound;
}
