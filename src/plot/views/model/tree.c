/* A decision tree, a stump or OneR, as boxes or as rules. */
#include "engine/classify/tree/tree.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/table/builder.h"
#include "plot/view.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/tree-figure.h"
#include "plot/views/common/worksheet.h"

enum {
    /* The largest nodes are kept, since nobody unfolds or reads more. */
    MOST_BOXES = 3000,
    MOST_RULES = 500,
    MOST_COUNTS_ON_HOVER = 10,
    /* A single test with more branches reads better as rules. */
    MOST_LONE_BRANCHES = 6,
};

typedef struct {
    const AditTreeModel *model;
    const AditTable *table;
    const AditAttribute *classes;
    const GArray *places;
    guint *first_links; /* where each place's children start in `links` */
    guint *links;
    double *reached; /* for each row, the last place before a leaf or a missing value stops it */
} Tree;

static const AditDecisionPlace *place_at(const Tree *tree, guint index)
{
    return &g_array_index(tree->places, AditDecisionPlace, index);
}

static void route_rows(const Tree *tree, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        guint index = 0;
        for (const AditDecision *node;
             (node = place_at(tree, index)->node)->test != ADIT_TREE_LEAF;) {
            const gint branch =
                adit_tree_node_choose(node, adit_table_value(tree->table, row, node->column));
            if (branch < 0)
                break;
            index = tree->links[tree->first_links[index] + branch];
        }
        tree->reached[row] = index;
    }
}

static AditColumn *find_reached(Tree tree, const AditJob *job, GError **error)
{
    const guint count = tree.places->len;
    g_autofree guint *links = tree.links = adit_new(guint, count, error);
    g_autofree guint *first_links = tree.first_links = adit_new(guint, count + 1, error);
    g_autoptr(AditColumn) reached =
        links && first_links ? adit_column_new(tree.table->rows, error) : NULL;
    if (!reached)
        return NULL;
    for (guint i = 0; i < count; i++) {
        const AditDecisionPlace *place = place_at(&tree, i);
        first_links[i + 1] = first_links[i] + place->node->child_count;
        if (place->parent >= 0)
            links[first_links[place->parent] + place->branch] = i;
    }
    tree.reached = reached->values;
    return adit_parallel_for(job, tree.table->rows, 4096, route_rows, &tree, error)
               ? g_steal_pointer(&reached)
               : NULL;
}

static char *details_of(const Tree *tree, const AditDecisionPlace *place)
{
    g_autofree char *rows = adit_rows_shown(place->node->weight);
    GString *text = g_string_new(rows);
    g_autoptr(AditLabels) conditions = adit_tree_conditions(tree->model, tree->places, place);
    for (guint i = 0; i < adit_labels_count(conditions); i++)
        g_string_append_printf(text, "\n%s", adit_labels_get(conditions, i));
    g_autoptr(GArray) labels = adit_largest_positions(
        place->node->counts, adit_labels_count(tree->classes->labels), MOST_COUNTS_ON_HOVER);
    for (guint i = 0; i < labels->len; i++) {
        const guint label = g_array_index(labels, guint, i);
        g_string_append_printf(text, "\n%s: %s", adit_labels_get(tree->classes->labels, label),
                               adit_weight_shown(place->node->counts[label]).text);
    }
    return g_string_free(text, FALSE);
}

static void add_box(AditTreeFigure *figure, const Tree *tree, const AditDecisionPlace *place,
                    gint parent, guint hidden)
{
    const AditDecision *node = place->node;
    const gboolean leaf = node->test == ADIT_TREE_LEAF;
    const gboolean nominal = tree->classes->labels != NULL;
    const double wrong =
        leaf && nominal ? node->weight - node->counts[(guint)place->prediction] : 0;
    g_autofree char *edge =
        parent < 0 ? NULL
                   : adit_tree_branch_text(tree->model, place_at(tree, place->parent)->node,
                                           place->branch, FALSE);
    g_autofree char *title = leaf ? adit_attribute_show(tree->classes, place->prediction, 4)
                                  : g_strdup(tree->table->attributes[node->column]->name);
    g_autofree char *rows = adit_rows_shown(node->weight);
    g_autofree char *text =
        hidden > 0     ? g_strdup_printf(adit_plural("%s\n%u small branch is not drawn",
                                                     "%s\n%u small branches are not drawn", hidden),
                                         rows, hidden)
        : wrong > 1e-6 ? g_strdup_printf(_("%s, %s wrong"), rows, adit_number_shown(wrong, 2).text)
                       : g_strdup(rows);
    g_autofree char *details = details_of(tree, place);
    adit_tree_figure_add(
        figure,
        (AditTreeNode){parent, edge, title, text, details,
                       leaf && nominal ? adit_group_paint(place->prediction) : (AditPaint){0},
                       node->weight, nominal && node->weight > 0 ? node->counts : NULL,
                       tree->model->model.outputs});
}

/* The places that get a box. A branch for missing values needs rows. */
static GArray *choose_places(const Tree *tree, guint *hidden, GError **error)
{
    const guint count = tree->places->len;
    g_autofree double *sizes = adit_new(double, count, error);
    for (guint i = 0; sizes && i < count; i++) {
        const AditDecisionPlace *place = place_at(tree, i);
        const AditDecision *parent = place->parent < 0 ? NULL : place_at(tree, place->parent)->node;
        const gboolean spare =
            parent && parent->missing_branch && place->branch + 1 == parent->child_count;
        sizes[i] = fmin(fmax(place->node->weight, spare ? 0 : G_MINDOUBLE),
                        parent ? sizes[place->parent] : HUGE_VAL);
        if (parent && sizes[i] > 0)
            hidden[place->parent]++;
    }
    GArray *chosen = sizes ? adit_largest_positions(sizes, count, MOST_BOXES) : NULL;
    for (guint i = 1; chosen && i < chosen->len; i++)
        hidden[place_at(tree, g_array_index(chosen, guint, i))->parent]--;
    return chosen;
}

static AditFigure *boxes_figure(const Tree *tree, const AditColumn *reached, GError **error)
{
    const guint count = tree->places->len;
    g_autofree guint *hidden = adit_new(guint, count, error);
    g_autofree gint32 *boxes = adit_new(gint32, count, error);
    g_autoptr(GArray) chosen = hidden && boxes ? choose_places(tree, hidden, error) : NULL;
    gint32 *row_boxes = chosen ? adit_new(gint32, tree->table->rows, error) : NULL;
    if (!row_boxes)
        return NULL;
    AditTreeFigure *figure = adit_tree_figure_new(g_strdup_printf(
        adit_plural("A decision tree of %s node", "A decision tree of %s nodes", count),
        adit_count_shown(count).text));
    for (guint i = 0, added = 0; i < count; i++) {
        const gint parent = i > 0 ? boxes[place_at(tree, i)->parent] : -1;
        const gboolean boxed = added < chosen->len && g_array_index(chosen, guint, added) == i;
        boxes[i] = boxed ? (gint32)added++ : parent;
        if (boxed)
            add_box(figure, tree, place_at(tree, i), parent, hidden[i]);
    }
    for (gsize row = 0; row < tree->table->rows; row++)
        row_boxes[row] = boxes[(guint)reached->values[row]];
    if (tree->classes->labels)
        adit_legend_add_groups(adit_tree_figure_legend(figure), tree->table,
                               tree->table->class_column, ADIT_KEY_BOX);
    return adit_tree_figure_finish(figure, tree->table, row_boxes, error);
}

static void add_rule(AditWorksheet *sheet, const Tree *tree, const AditDecisionPlace *leaf)
{
    g_autoptr(AditLabels) conditions = adit_tree_conditions(tree->model, tree->places, leaf);
    g_autofree char *text =
        g_strdup(adit_labels_count(conditions) ? adit_labels_get(conditions, 0) : _("Every row"));
    for (guint i = 1; i < adit_labels_count(conditions); i++) {
        g_autofree char *before = text;
        /* Translators: joins the conditions of a rule. */
        text = g_strdup_printf(_("%s  and  %s"), before, adit_labels_get(conditions, i));
    }
    const gboolean nominal = tree->classes->labels != NULL;
    const double accuracy =
        nominal ? leaf->node->counts[(guint)leaf->prediction] / leaf->node->weight : 0;
    const AditNumberText figures[] = {adit_weight_shown(leaf->node->weight),
                                      adit_share_shown(accuracy)};
    const double position = leaf - place_at(tree, 0);
    g_autofree char *details = details_of(tree, leaf);
    g_autofree char *prediction = adit_attribute_show(tree->classes, leaf->prediction, 4);
    const AditCell cells[] = {
        {text, .details = details, .range_count = 1, .ranges = {{0, position, position}}},
        {figures[0].text},
        {nominal ? figures[1].text : prediction, .bar = adit_group_paint(leaf->prediction),
         .share = accuracy},
    };
    adit_worksheet_add_line(sheet, cells, FALSE);
}

static AditFigure *rules_figure(const Tree *tree, const AditColumn *reached)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(tree->table);
    adit_table_builder_add(builder, adit_attribute_new("place", ADIT_NUMERIC, NULL),
                           adit_column_ref(reached));
    g_autoptr(AditTable) rows = adit_table_builder_finish(builder);
    guint count = 0;
    g_autoptr(GPtrArray) leaves = adit_tree_rules(tree->model, tree->places, MOST_RULES, &count);
    AditWorksheet *sheet = adit_worksheet_new(
        3, rows,
        g_strdup_printf(adit_plural("The tree as %s rule", "The tree as %s rules", count),
                        adit_count_shown(count).text));
    const AditLabels *labels = tree->classes->labels;
    for (guint i = 0; i < leaves->len; i++) {
        const AditDecisionPlace *leaf = leaves->pdata[i];
        if (i == 0 ||
            (labels &&
             leaf->prediction != ((const AditDecisionPlace *)leaves->pdata[i - 1])->prediction)) {
            g_autofree char *heading =
                labels ? g_strdup_printf(_("%s is %s if"), tree->classes->name,
                                         adit_labels_get(labels, (guint)leaf->prediction))
                       : g_strdup(_("If"));
            const AditCell cells[] = {
                {heading, .bold = TRUE,
                 .key = labels ? adit_group_paint(leaf->prediction) : (AditPaint){0}},
                {i == 0 ? _("Rows") : NULL, .muted = TRUE},
                {i > 0    ? NULL
                 : labels ? _("Accuracy")
                          : tree->classes->name,
                 .muted = TRUE},
            };
            adit_worksheet_add_line(sheet, cells, i > 0);
        }
        add_rule(sheet, tree, leaf);
    }
    g_autofree char *note = g_strdup_printf(_("Showing the %u of %s rules with the most rows."),
                                            leaves->len, adit_count_shown(count).text);
    if (leaves->len < count)
        adit_worksheet_add_paragraph(sheet, (AditCell){note, .muted = TRUE}, TRUE);
    return adit_worksheet_figure(sheet);
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_tree_model(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditTreeModel *model = adit_as_tree_model(scene->run->model);
    g_autoptr(GArray) places = adit_tree_places(model);
    const Tree tree = {model, model->model.training, adit_table_class(model->model.training),
                       places};
    g_autoptr(AditColumn) reached = find_reached(tree, job, error);
    if (!reached)
        return NULL;
    const gboolean list =
        places->len == model->root.child_count + 1 && model->root.child_count > MOST_LONE_BRANCHES;
    return adit_settings_is(settings, "show", "rules") ||
                   (list && adit_settings_is(settings, "show", "best"))
               ? rules_figure(&tree, reached)
               : boxes_figure(&tree, reached, error);
}

static const AditChoice forms[] = {
    {"best", N_("Automatic")},
    {"tree", N_("Tree")},
    {"rules", N_("Rules")},
    {0},
};

static const AditOption options[] = {
    {"show", N_("Show"), N_("Boxes, or a rule for each leaf"), ADIT_OPTION_CHOICE, "best",
     .choices = forms},
    {0},
};

const AditView adit_tree_view = {
    .id = "tree",
    .title = N_("Model"),
    .help =
        N_("The tests that lead to each prediction; a click on a box or a rule selects its rows."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
