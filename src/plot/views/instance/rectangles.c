#include "engine/base/memory.h"
#include "engine/classify/instance/nnge.h"
#include "plot/layers/marks.h"
#include "plot/view.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/instance/backdrop.h"

enum {
    MOST_DRAWN = 60,
    MOST_LISTED_CONDITIONS = 8,
    /* Along one nominal axis, for one rectangle. */
    MOST_SPANS = 16,
};

/* From a label's position to the edge of the largest rectangle; smaller ones nest inside it. */
static const double LABEL_REACH = 0.46;

typedef struct {
    double low;
    double high;
} Span;

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_nnge_model(scene->run->model);
}

/* Writes the stretches of the axis that a box covers, and returns how many there are. */
static guint find_spans(const AditNngeModel *model, gsize rank, guint column, Span *spans)
{
    const AditBoxes *boxes = model->boxes;
    const gsize box = model->ranking[rank];
    guint d = 0;
    while (model->model.training->inputs[d] != column)
        d++;
    if (!boxes->labels[d]) {
        *spans = (Span){adit_boxes_low(boxes, box, d), adit_boxes_high(boxes, box, d)};
        return 1;
    }
    const double reach = LABEL_REACH - 0.015 * (rank % 10);
    guint count = 0;
    for (guint label = 0; label < boxes->labels[d]; label++) {
        if (!adit_boxes_has_label(boxes, box, d, label))
            continue;
        if (label == 0 || !adit_boxes_has_label(boxes, box, d, label - 1)) {
            if (count == MOST_SPANS)
                break;
            spans[count++].low = label - reach;
        }
        spans[count - 1].high = label + reach;
    }
    return count;
}

static char *describe_box(const AditNngeModel *model, gsize rank)
{
    const AditBoxInfo *info = &model->boxes->info[model->ranking[rank]];
    g_autofree char *rows = adit_rows_shown(info->members);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Rule %zu: %s\n%s"), rank + 1,
                    adit_labels_get(adit_table_class(model->model.training)->labels, info->class),
                    rows);
    g_autoptr(AditLabels) conditions = adit_nnge_conditions(model, rank);
    for (guint i = 0; i < MIN(adit_labels_count(conditions), MOST_LISTED_CONDITIONS + 1); i++)
        g_string_append_printf(text, "\n%s",
                               i < MOST_LISTED_CONDITIONS ? adit_labels_get(conditions, i) : "…");
    return g_string_free(text, FALSE);
}

static void add_box(AditMarks *marks, const AditPlane *plane, const AditNngeModel *model,
                    gsize rank, gsize drawn)
{
    const gsize box = model->ranking[rank];
    const AditPaint paint = adit_group_paint(model->boxes->info[box].class);
    const gboolean latest = model->unfinished && model->box_of_row[model->latest.row] == box;
    Span spans[2][MOST_SPANS];
    const guint across = find_spans(model, rank, plane->columns[0], spans[0]);
    const guint up = find_spans(model, rank, plane->columns[1], spans[1]);
    g_autofree char *details = describe_box(model, rank);
    const AditMark mark = {adit_faded(paint, CLAMP(1.2 / drawn, 0.03, 0.13)), paint,
                           latest       ? 3.5
                           : drawn > 20 ? 1
                                        : 1.6,
                           .details = details, .group = rank + 1};
    for (guint i = 0; i < across * up; i++) {
        const Span *x = &spans[0][i % across];
        const Span *y = &spans[1][i / across];
        adit_marks_add_rect(marks, (AditPoint){x->low, y->low}, (AditPoint){x->high, y->high},
                            mark);
    }
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditNngeModel *model = adit_as_nnge_model(scene->run->model);
    const AditTable *table = model->model.training;
    const AditBoxes *boxes = model->boxes;
    g_autofree guint8 *seen = adit_new(guint8, table->rows, error);
    g_autofree gint32 *ranks = adit_nnge_ranks_of_rows(model, error);
    if (!seen || !ranks)
        return NULL;
    for (gsize row = 0; row < table->rows; row++)
        seen[row] = ranks[row] >= 0;
    g_auto(AditBackdrop) backdrop = {0};
    if (!adit_backdrop_init(&backdrop, table, settings, seen, 0,
                            g_strdup(_("The model’s rectangles over the rows")), job, error))
        return NULL;
    AditChart *chart = backdrop.chart;
    gsize count = 0;
    while (count < boxes->count && boxes->info[model->ranking[count]].members > 1)
        count++;
    const gsize drawn = MIN(count, MOST_DRAWN);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    adit_marks_set_groups(marks, table, g_steal_pointer(&ranks), boxes->count);
    for (gsize rank = 0; rank < drawn; rank++)
        add_box(marks, backdrop.plane, model, rank, drawn);
    chart->title =
        g_strdup_printf(_("Rectangles: %s. Single rows: %s."), adit_count_shown(count).text,
                        adit_count_shown(boxes->count - count).text);
    if (drawn < count)
        adit_note_append(&chart->note, g_strdup_printf(_("The %zu largest are drawn."), drawn));
    if (table->input_count > 2)
        adit_note_append(
            &chart->note,
            g_strdup(_("Rectangles that overlap here are apart on another attribute.")));
    if (model->unfinished)
        adit_backdrop_mark_latest(&backdrop, model->latest.row);
    return adit_chart_finish(&backdrop.chart);
}

const AditView adit_rectangles_view = {
    .id = "rectangles",
    .title = N_("Model"),
    .help = N_("NNge’s rectangles over the rows, on two attributes."),
    .places = ADIT_IN_CLASSIFY,
    .options = (const AditOption[]){ADIT_CLASS_PLANE_OPTIONS(NULL), {0}},
    .suits = suits,
    .build = build,
};
