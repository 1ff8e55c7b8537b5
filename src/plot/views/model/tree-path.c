/* The tests that a row meets on its way down a tree. */
#include "engine/base/sort.h"
#include "plot/view.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"
#include "plot/views/model/arithmetic.h"

enum {
    MOST_CLASSES = 6,
};

/* Returns the node where the row ends, or where a missing value divides it. */
static const AditDecision *add_tests(AditWorksheet *sheet, const AditTreeModel *tree,
                                     const AditTable *query)
{
    const AditDecision *node = &tree->root;
    adit_worksheet_add_line(sheet,
                            (const AditCell[]){{_("Test"), .muted = TRUE},
                                               {_("Value"), .muted = TRUE},
                                               {_("Rows"), .muted = TRUE}},
                            FALSE);
    const AditNumberText all = adit_weight_shown(node->weight);
    adit_worksheet_add_line(
        sheet, (const AditCell[]){{_("Every row")}, {0}, {all.text, .bar = ADIT_MUTED, .share = 1}},
        TRUE);
    while (node->test != ADIT_TREE_LEAF) {
        const AditAttribute *attribute = query->attributes[node->column];
        const double value = adit_table_value(query, 0, node->column);
        const gint branch = adit_tree_node_choose(node, value);
        if (branch < 0) {
            g_autofree char *text = g_strdup_printf(
                _("“%s” is missing, so the row goes down every branch in proportion to its rows."),
                attribute->name);
            adit_worksheet_add_paragraph(sheet, (AditCell){text}, FALSE);
            break;
        }
        g_autofree char *test = adit_tree_branch_text(tree, node, branch, TRUE);
        g_autofree char *shown = adit_attribute_show(attribute, value, 6);
        AditFigure *figure = adit_worksheet_figure(sheet);
        g_autofree char *said = figure->description;
        figure->description = g_strconcat(said, "\n", test, NULL);
        node = &node->children[branch];
        const AditNumberText rows = adit_weight_shown(node->weight);
        adit_worksheet_add_line(sheet,
                                (const AditCell[]){{test},
                                                   {shown, .details = shown},
                                                   {rows.text, .bar = ADIT_MUTED,
                                                    .share = node->weight / tree->root.weight}},
                                FALSE);
    }
    return node;
}

static void add_classes(AditWorksheet *sheet, const AditLabels *labels, const AditDecision *node,
                        const double *probabilities)
{
    g_autoptr(GArray) shown =
        adit_largest_positions(probabilities, adit_labels_count(labels), MOST_CLASSES);
    for (guint i = 0; i < shown->len; i++) {
        const guint label = g_array_index(shown, guint, i);
        const AditNumberText share = adit_share_shown(probabilities[label]);
        g_autofree char *fraction =
            node->test == ADIT_TREE_LEAF && node->weight > 0
                ? g_strdup_printf("%s/%s", adit_weight_shown(node->counts[label]).text,
                                  adit_weight_shown(node->weight).text)
                : NULL;
        adit_worksheet_add_line(
            sheet,
            (const AditCell[]){adit_class_cell(labels, label),
                               {share.text, .bold = TRUE, .bar = adit_group_paint(label),
                                .share = probabilities[label]},
                               {fraction}},
            i == 0);
    }
}

AditFigure *adit_tree_path_figure(const AditModel *model, const AditTable *query,
                                  const AditJob *job, GError **error)
{
    g_autofree double *prediction = adit_model_predict(model, query, job, error);
    if (!prediction)
        return NULL;
    const AditAttribute *classes = adit_table_class(model->training);
    const double best = classes->labels ? adit_argmax(prediction, model->outputs) : *prediction;
    g_autofree char *outcome = adit_assignment_shown(classes, best);
    g_autofree char *heading = g_strdup_printf(_("Predicts %s"), outcome);
    AditWorksheet *sheet = adit_worksheet_new(3, NULL, g_strdup(heading));
    adit_worksheet_add_paragraph(
        sheet,
        (AditCell){heading, .bold = TRUE,
                   .key = classes->labels ? adit_group_paint(best) : (AditPaint){0}},
        FALSE);
    const AditDecision *end = add_tests(sheet, adit_as_tree_model(model), query);
    if (classes->labels)
        add_classes(sheet, classes->labels, end, prediction);
    return adit_worksheet_figure(sheet);
}
