/* Cobweb's tree. A box tells what sets a concept apart from its parent; hovering gives its profile.
 */
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/cluster/hierarchy/cobweb.h"
#include "plot/view.h"
#include "plot/views/common/tree-figure.h"

enum {
    TRAITS_IN_A_BOX = 2,
    TRAITS_ON_HOVER = 12,
    /* The largest concepts are kept, since nobody unfolds more. */
    MOST_BOXES = 3000,
};

typedef struct {
    const AditCobwebModel *model;
    const AditLabels *names; /* of the clusters */
    gint32 *boxes;           /* the box of each node, or of its nearest ancestor that has one */
    guint32 *some_rows;      /* a row of each leaf */
    double *distinction;     /* scratch, for each attribute */
} Concepts;

static const AditConceptNode *node_at(const Concepts *concepts, gsize number)
{
    return &g_array_index(concepts->model->nodes, AditConceptNode, number);
}

static double deviation_of(const double *tally)
{
    return sqrt(tally[ADIT_CONCEPT_SQUARES] / MAX(tally[ADIT_CONCEPT_KNOWN] - 1, 1));
}

/* About the share of the concept's rows that one would not expect from its parent. */
static double distinction_of(guint labels, const double *tally, const double *parent)
{
    if (tally[ADIT_CONCEPT_KNOWN] == 0)
        return -1;
    if (!labels) {
        const double gap = fabs(tally[ADIT_CONCEPT_MEAN] - parent[ADIT_CONCEPT_MEAN]);
        return gap > 0 ? gap / (gap + deviation_of(parent) + deviation_of(tally)) : 0;
    }
    const gsize mode = ADIT_CONCEPT_LABELS + adit_argmax(tally + ADIT_CONCEPT_LABELS, labels);
    return tally[mode] / tally[ADIT_CONCEPT_KNOWN] - parent[mode] / parent[ADIT_CONCEPT_KNOWN];
}

static void append_trait(GString *text, const AditAttribute *attribute, guint labels,
                         const double *tally, gboolean in_full)
{
    g_string_append_printf(text, "%s%s: ", text->len ? "\n" : "", attribute->name);
    const double known = tally[ADIT_CONCEPT_KNOWN];
    const gsize mode = labels ? adit_argmax(tally + ADIT_CONCEPT_LABELS, labels) : 0;
    const double value = labels ? (double)mode : tally[ADIT_CONCEPT_MEAN];
    g_autofree char *shown = adit_attribute_show(attribute, known > 0 ? value : (double)NAN, 3);
    g_string_append(text, shown);
    if (labels && known > 0 && (in_full || tally[ADIT_CONCEPT_LABELS + mode] < known))
        g_string_append_printf(text, " %s",
                               adit_share_shown(tally[ADIT_CONCEPT_LABELS + mode] / known).text);
    else if (attribute->type == ADIT_NUMERIC && in_full && known > 1)
        g_string_append_printf(text, " ± %s", adit_number_shown(deviation_of(tally), 2).text);
}

/* Appends up to @most attributes, the most distinctive first. */
static void append_traits(GString *text, const Concepts *concepts, const AditConceptNode *node,
                          guint most, gboolean in_full)
{
    const AditTable *table = concepts->model->model.training;
    const AditConceptLayout *layout = concepts->model->tree->layout;
    const double *profile = node->concept->profile;
    const double *parent = node_at(concepts, MAX(node->parent, 0))->concept->profile;
    for (guint i = 0; i < layout->count; i++) {
        const AditConceptAttribute *attribute = &layout->attributes[i];
        concepts->distinction[i] = distinction_of(attribute->labels, profile + attribute->place,
                                                  parent + attribute->place);
    }
    for (guint shown = 0; shown < MIN(most, layout->count); shown++) {
        const gsize i = adit_argmax(concepts->distinction, layout->count);
        if (!in_full && concepts->distinction[i] <= 0)
            return;
        concepts->distinction[i] = -HUGE_VAL;
        append_trait(text, table->attributes[table->inputs[i]], layout->attributes[i].labels,
                     profile + layout->attributes[i].place, in_full);
    }
}

static gboolean holds_newest_row(const Concepts *concepts, gsize number)
{
    const AditCobwebModel *model = concepts->model;
    gint32 node = model->newest_row < 0 ? -1 : model->row_nodes[model->newest_row];
    while (node > (gint32)number)
        node = node_at(concepts, node)->parent;
    return node == (gint32)number;
}

static void add_box(AditTreeFigure *tree, const Concepts *concepts, gsize number)
{
    const AditModel *model = &concepts->model->model;
    const AditConceptNode *node = node_at(concepts, number);
    const double rows = node->concept->rows;
    const double utility = adit_concept_utility(node->concept);
    g_autofree char *title = rows == 1
                                 ? adit_table_row_name(model->training, concepts->some_rows[number])
                                 : g_strdup_printf(adit_plural("%s row", "%s rows", (gulong)rows),
                                                   adit_count_shown(rows).text);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) details = g_string_new(title);
    if (node->cluster != ADIT_NOISE) {
        g_string_append(details, " · ");
        g_string_append_printf(details, _("Cluster %s"),
                               adit_labels_get(concepts->names, node->cluster));
    }
    if (rows > 1)
        append_traits(text, concepts, node, TRAITS_IN_A_BOX, FALSE);
    if (!isnan(utility)) {
        g_string_append(text, text->len ? "\n" : "");
        g_string_append_printf(text, _("Utility %s"), adit_number_shown(utility, 3).text);
        g_string_append_c(details, '\n');
        g_string_append_printf(details, _("Category utility of its %u parts: %s"),
                               node->concept->children->len, adit_number_shown(utility, 4).text);
    }
    append_traits(details, concepts, node, TRAITS_ON_HOVER, rows > 1);
    const gboolean coloured = node->cluster != ADIT_NOISE &&
                              !(adit_settings_is_auto(model->settings, "depth") && !isnan(utility));
    adit_tree_figure_add(tree,
                         (AditTreeNode){
                             .parent = node->parent < 0 ? -1 : concepts->boxes[node->parent],
                             .title = title,
                             .text = text->str,
                             .details = details->str,
                             .paint = coloured ? adit_group_paint(node->cluster) : (AditPaint){0},
                             .weight = rows,
                             .marked = holds_newest_row(concepts, number),
                         });
}

static double rows_of_parent(const Concepts *concepts, gsize number)
{
    return node_at(concepts, node_at(concepts, number)->parent)->concept->rows;
}

/* The fewest rows that a concept needs for its parts to get boxes. */
static double least_divided_rows(const Concepts *concepts)
{
    for (gsize least = 1;; least *= 2) {
        guint boxes = 0;
        for (guint i = 1; i < concepts->model->nodes->len; i++)
            boxes += rows_of_parent(concepts, i) >= least;
        if (boxes < MOST_BOXES)
            return least;
    }
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_cobweb_model(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditCobwebModel *model = adit_as_cobweb_model(scene->run->model);
    const AditTable *table = model->model.training;
    g_autofree gint32 *boxes = adit_new(gint32, model->nodes->len, error);
    g_autofree guint32 *some_rows = adit_new(guint32, model->nodes->len, error);
    g_autofree double *distinction = adit_new(double, table->input_count, error);
    g_autofree gint32 *row_boxes = adit_new(gint32, table->rows, error);
    if (!boxes || !some_rows || !distinction || !row_boxes)
        return NULL;
    for (gsize row = 0; row < table->rows; row++)
        if (model->row_nodes[row] >= 0)
            some_rows[model->row_nodes[row]] = row;
    const AditTable *assignments = adit_report_table(scene->run->report, "assignments");
    const Concepts concepts = {model, assignments->attributes[0]->labels, boxes, some_rows,
                               distinction};
    const double least = least_divided_rows(&concepts);
    AditTreeFigure *tree = adit_tree_figure_new(g_strdup_printf(
        adit_plural("A tree of %s concept", "A tree of %s concepts", model->nodes->len),
        adit_count_shown(model->nodes->len).text));
    gint32 added = 0;
    for (guint i = 0; i < model->nodes->len; i++) {
        const gint32 parent = node_at(&concepts, i)->parent;
        const gboolean boxed = parent < 0 || node_at(&concepts, parent)->concept->rows >= least;
        boxes[i] = boxed ? added++ : boxes[parent];
        if (boxed)
            add_box(tree, &concepts, i);
    }
    for (gsize row = 0; row < table->rows; row++)
        row_boxes[row] = model->row_nodes[row] < 0 ? -1 : boxes[model->row_nodes[row]];
    adit_legend_add_groups(adit_tree_figure_legend(tree), assignments, 0, ADIT_KEY_BOX);
    return adit_tree_figure_finish(tree, table, g_steal_pointer(&row_boxes), error);
}

const AditView adit_concepts_view = {
    .id = "concepts",
    .title = N_("Concept tree"),
    .help = N_("Hover over a concept for its profile."),
    .places = ADIT_IN_CLUSTER,
    .beside_scatter = TRUE,
    .suits = suits,
    .build = build,
};
