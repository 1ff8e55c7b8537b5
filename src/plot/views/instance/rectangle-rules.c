#include "engine/classify/instance/nnge.h"
#include "engine/table/builder.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/instance/ballot-sheet.h"

enum {
    MOST_RULES = 200,
};

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_nnge_model(scene->run->model);
}

/* The training rows with one column: the rank of the rule that each belongs to. */
static AditTable *rows_by_rule(const AditNngeModel *model, GError **error)
{
    const AditTable *table = model->model.training;
    g_autofree gint32 *ranks = adit_nnge_ranks_of_rows(model, error);
    AditColumn *column = ranks ? adit_column_new(table->rows, error) : NULL;
    for (gsize row = 0; column && row < table->rows; row++)
        column->values[row] = ranks[row];
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    return adit_table_builder_add(builder, adit_attribute_new("rule", ADIT_NUMERIC, NULL), column)
               ? adit_table_builder_finish(builder)
               : NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditNngeModel *model = adit_as_nnge_model(scene->run->model);
    const AditBoxes *boxes = model->boxes;
    const AditLabels *classes = adit_table_class(model->model.training)->labels;
    g_autoptr(AditTable) rows = rows_by_rule(model, error);
    if (!rows)
        return NULL;
    AditWorksheet *sheet =
        adit_worksheet_new(2, rows, g_strdup(_("The rectangles as rules, largest first")));
    g_autoptr(AditFigure) figure = adit_worksheet_figure(sheet);
    adit_worksheet_add_line(
        sheet, (const AditCell[]){{_("Rule"), .muted = TRUE}, {_("Rows"), .muted = TRUE}}, FALSE);
    const double largest = boxes->info[model->ranking[0]].members;
    for (gsize rank = 0; rank < MIN(boxes->count, MOST_RULES); rank++) {
        if (!adit_job_check(job, error))
            return NULL;
        const AditBoxInfo *info = &boxes->info[model->ranking[rank]];
        g_autofree char *conditions = adit_rule_conditions_shown(model, rank);
        g_autofree char *name =
            g_strdup_printf(_("Rule %zu: %s"), rank + 1, adit_labels_get(classes, info->class));
        const AditNumberText count = adit_count_shown(info->members);
        const AditPaint paint = adit_group_paint(info->class);
        AditCell cells[] = {{name, conditions, .bold = TRUE, .key = paint},
                            {count.text, .bar = paint, .share = info->members / largest}};
        for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
            cells[i].details = _("Click to select the rule’s rows");
            cells[i].range_count = 1;
            cells[i].ranges[0] = (AditRowRange){0, rank, rank};
        }
        adit_worksheet_add_line(sheet, cells, TRUE);
    }
    g_autofree char *note = g_strdup_printf(_("The %d largest of %s rules are listed."), MOST_RULES,
                                            adit_count_shown(boxes->count).text);
    if (boxes->count > MOST_RULES)
        adit_worksheet_add_paragraph(sheet, (AditCell){note, .muted = TRUE}, TRUE);
    return g_steal_pointer(&figure);
}

const AditView adit_rectangle_rules_view = {
    .id = "rectangle-rules",
    .title = N_("Rules"),
    .help = N_("NNge’s rectangles as rules, with the rows that each holds."),
    .places = ADIT_IN_CLASSIFY,
    .suits = suits,
    .build = build,
};
