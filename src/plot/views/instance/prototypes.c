#include "engine/classify/instance/prototypes.h"
#include "engine/base/memory.h"
#include "plot/layers/marks.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/instance/backdrop.h"

enum {
    /* With more, the stored rows are the plot's only points. */
    MOST_MARKED = 1500,
};

static const double FORGOTTEN_OPACITY = 0.3;

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_prototype_model(scene->run->model);
}

static char *describe_row(const AditPrototypeModel *model, gsize row)
{
    const AditTable *table = model->model.training;
    const AditRowRecord *record = &model->records[row];
    g_autofree char *name = adit_table_row_name(table, row);
    g_autofree char *class = adit_attribute_show(
        adit_table_class(table), adit_table_value(table, row, table->class_column), 1);
    g_autofree char *tally = g_strdup_printf(
        adit_plural("Right in %u of %u trial", "Right in %u of %u trials", record->trials),
        record->successes, record->trials);
    return g_strjoin("\n", name, class,
                     record->fate == ADIT_ROW_KEPT      ? _("Kept")
                     : record->fate == ADIT_ROW_DROPPED ? _("Dropped as noise")
                                                        : _("Not yet trusted"),
                     model->level >= ADIT_IB3 ? tally : NULL, NULL);
}

static gboolean mark_rows(const AditBackdrop *backdrop, const AditPrototypeModel *model,
                          GError **error)
{
    const AditTable *table = model->model.training;
    gint32 *groups = adit_new(gint32, table->rows, error);
    if (!groups)
        return FALSE;
    AditMarks *marks = adit_chart_add_marks(backdrop->chart, ADIT_ABOVE_ROWS);
    guint count = 0;
    for (gsize row = 0; row < table->rows; row++)
        groups[row] = model->records[row].fate > ADIT_ROW_FORGOTTEN ? (gint32)count++ : -1;
    adit_marks_set_groups(marks, table, groups, count);
    for (AditRowFate fate = ADIT_ROW_DROPPED; fate >= ADIT_ROW_KEPT; fate--) {
        for (gsize row = 0; row < table->rows; row++) {
            const AditPoint place = adit_backdrop_place(backdrop, row);
            if (model->records[row].fate != fate || isnan(place.x + place.y))
                continue;
            const double class = adit_table_value(table, row, table->class_column);
            const AditPaint paint = adit_group_paint(class);
            g_autofree char *details = describe_row(model, row);
            AditMark mark = {paint, ADIT_INK, 1.3, .details = details, .group = groups[row] + 1};
            if (fate == ADIT_ROW_ON_TRIAL) {
                mark.fill = ADIT_PAPER;
                mark.stroke = paint;
            } else if (fate == ADIT_ROW_DROPPED) {
                mark.stroke = (AditPaint){0};
            }
            adit_marks_add_marker(
                marks, place, fate == ADIT_ROW_DROPPED ? ADIT_SHAPE_CROSS : adit_group_shape(class),
                (fate == ADIT_ROW_KEPT ? 6 : 4.5) * (count > MOST_MARKED / 5 ? 0.7 : 1), mark);
        }
    }
    return TRUE;
}

static void add_keys(AditLegend *legend, const AditPrototypeModel *model)
{
    adit_legend_add(legend, _("Kept"), ADIT_KEY_MARKER, ADIT_INK, ADIT_SHAPE_CIRCLE);
    if (model->level < ADIT_IB3)
        return;
    adit_legend_add(legend, _("Not yet trusted"), ADIT_KEY_RING, ADIT_MUTED, ADIT_SHAPE_CIRCLE);
    adit_legend_add(legend, _("Dropped as noise"), ADIT_KEY_MARKER, ADIT_MUTED, ADIT_SHAPE_CROSS);
}

static void mark_turn(const AditBackdrop *backdrop, const AditPrototypeTurn *turn)
{
    if (turn->predictor >= 0) {
        const AditPoint ends[] = {adit_backdrop_place(backdrop, turn->row),
                                  adit_backdrop_place(backdrop, turn->predictor)};
        if (!isnan(ends[0].x + ends[0].y + ends[1].x + ends[1].y))
            adit_marks_add_line(adit_chart_add_marks(backdrop->chart, ADIT_BELOW_ROWS), ends, 2,
                                (AditMark){.stroke = ADIT_INK, .width = 1.5, .dashed = TRUE});
    }
    adit_backdrop_mark_latest(backdrop, turn->row);
    adit_legend_add(backdrop->chart->legend, _("Predicted by"), ADIT_KEY_DASHES, ADIT_INK,
                    ADIT_SHAPE_CIRCLE);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditPrototypeModel *model = adit_as_prototype_model(scene->run->model);
    const AditTable *table = model->model.training;
    g_autofree guint8 *shown = adit_new(guint8, table->rows, error);
    if (!shown)
        return NULL;
    gsize seen = 0;
    gsize stored = 0;
    for (gsize row = 0; row < table->rows; row++) {
        seen += model->records[row].fate != ADIT_ROW_UNSEEN;
        stored += model->records[row].fate > ADIT_ROW_FORGOTTEN;
    }
    const gboolean marked = stored <= MOST_MARKED;
    for (gsize row = 0; row < table->rows; row++)
        shown[row] = marked ? model->records[row].fate != ADIT_ROW_UNSEEN
                            : model->records[row].fate == ADIT_ROW_KEPT;
    g_auto(AditBackdrop) backdrop = {0};
    if (!adit_backdrop_init(
            &backdrop, table, settings, shown, marked ? FORGOTTEN_OPACITY : 0,
            g_strdup(_("The rows that the model keeps, among those that it has seen")), job,
            error) ||
        (marked && !mark_rows(&backdrop, model, error)))
        return NULL;
    AditChart *chart = backdrop.chart;
    chart->title =
        g_strdup_printf(adit_plural("Keeps %s of %s row", "Keeps %s of %s rows", seen),
                        adit_count_shown(model->store->count).text, adit_count_shown(seen).text);
    adit_note_append(&chart->note,
                     g_strdup(marked ? _("Faint rows were predicted rightly, and forgotten.")
                                     : _("Only the rows that are kept are drawn.")));
    if (marked)
        add_keys(chart->legend, model);
    if (model->unfinished)
        mark_turn(&backdrop, &model->latest);
    return adit_chart_finish(&backdrop.chart);
}

const AditView adit_prototypes_view = {
    .id = "prototypes",
    .title = N_("Model"),
    .help = N_("The rows that are kept, distrusted or dropped, on two attributes."),
    .places = ADIT_IN_CLASSIFY,
    .options = (const AditOption[]){ADIT_CLASS_PLANE_OPTIONS(NULL), {0}},
    .suits = suits,
    .build = build,
};
