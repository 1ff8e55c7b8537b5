/* A tree as report sections: its nodes, and its leaves as rules. */
#include "engine/classify/tree/tree.h"

#include <math.h>

enum {
    DIGITS = 12,
    MOST_RULES = 1000,
};

typedef AditDecisionPlace Place;

/* What a path asks of a numeric attribute. */
typedef struct {
    double low;
    double high;
    gboolean holds_low; /* else it holds `high` */
} Range;

static gboolean is_missing_branch(const AditDecision *parent, guint branch)
{
    return parent->missing_branch && branch + 1 == parent->child_count;
}

static Range branch_range(const AditDecision *parent, guint branch)
{
    if (parent->test == ADIT_TREE_AT_MOST)
        return branch == 0 ? (Range){-HUGE_VAL, parent->value} : (Range){parent->value, HUGE_VAL};
    const gboolean last = branch + 1 + parent->missing_branch == parent->child_count;
    return (Range){branch == 0 ? -HUGE_VAL : parent->children[branch].start,
                   last ? HUGE_VAL : parent->children[branch + 1].start, TRUE};
}

static char *range_text(const AditAttribute *attribute, const char *name, Range range)
{
    g_autofree char *low =
        isinf(range.low) ? NULL : adit_attribute_show(attribute, range.low, DIGITS);
    g_autofree char *high =
        isinf(range.high) ? NULL : adit_attribute_show(attribute, range.high, DIGITS);
    const char *upper = range.holds_low ? "<" : "≤";
    if (low && high)
        return g_strdup_printf("%s %s %s %s %s", low, range.holds_low ? "≤" : "<",
                               *name ? name : "…", upper, high);
    if (!low && !high)
        return g_strdup_printf("%s ≠ ?", name);
    return g_strdup_printf("%s %s %s", name,
                           high              ? upper
                           : range.holds_low ? "≥"
                                             : ">",
                           high ? high : low);
}

char *adit_tree_branch_text(const AditTreeModel *self, const AditDecision *parent, guint branch,
                            gboolean named)
{
    const AditAttribute *attribute = self->model.training->attributes[parent->column];
    const char *name = named ? attribute->name : "";
    if (is_missing_branch(parent, branch))
        return g_strchug(g_strdup_printf("%s = ?", name));
    if (!attribute->labels)
        return g_strchug(range_text(attribute, name, branch_range(parent, branch)));
    const gboolean all = parent->test == ADIT_TREE_LABELS;
    return g_strchug(
        g_strdup_printf("%s %s %s", name, all || branch == 0 ? "=" : "≠",
                        adit_labels_get(attribute->labels, all ? branch : (guint)parent->value)));
}

static const Place *parent_of(const GArray *places, const Place *place)
{
    return place->parent < 0 ? NULL : &g_array_index(places, Place, place->parent);
}

static void list_places(const AditTreeModel *self, Place place, GArray *places)
{
    const Place *parent = parent_of(places, &place);
    place.prediction = adit_tree_node_prediction(self, place.node, parent ? parent->node : NULL);
    const gint position = places->len;
    g_array_append_val(places, place);
    for (guint i = 0; i < place.node->child_count; i++)
        list_places(self, (Place){&place.node->children[i], position, i}, places);
}

GArray *adit_tree_places(const AditTreeModel *self)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    list_places(self, (Place){&self->root, -1}, places);
    return places;
}

static void add_prediction(AditRecords *records, const AditLabels *labels, double prediction)
{
    if (labels)
        adit_records_add_text(records, adit_labels_get(labels, (guint)prediction));
    else
        adit_records_add_number(records, prediction);
}

static AditTable *node_table(const AditTreeModel *self, const GArray *places, GError **error)
{
    const AditLabels *labels = adit_table_class(self->model.training)->labels;
    const AditField fields[] = {
        {"parent", N_("Parent"), ADIT_NUMERIC},
        {"test", N_("Test"), ADIT_STRING},
        {"class", N_("Predicts"), labels ? ADIT_STRING : ADIT_NUMERIC},
        {"rows", N_("Rows"), ADIT_NUMERIC},
        {labels ? "errors" : NULL, N_("Wrong"), ADIT_NUMERIC},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);
        const Place *parent = parent_of(places, place);
        g_autofree char *test =
            parent ? adit_tree_branch_text(self, parent->node, place->branch, TRUE) : NULL;
        adit_records_add_number(records, parent ? place->parent : (double)NAN);
        adit_records_add_text(records, test);
        add_prediction(records, labels, place->prediction);
        adit_records_add_number(records, place->node->weight);
        if (labels)
            adit_records_add_number(
                records,
                fmax(place->node->weight - place->node->counts[(guint)place->prediction], 0));
    }
    return adit_records_finish(records, error);
}

/* Thresholds on one attribute join into one range, which stands where the first of them did. */
static void add_conditions(const AditTreeModel *self, const GArray *places, const Place *leaf,
                           const Place *place, AditLabels *conditions)
{
    const Place *parent = parent_of(places, place);
    if (!parent)
        return;
    add_conditions(self, places, leaf, parent, conditions);
    g_autofree char *text = NULL;
    if (parent->node->test == ADIT_TREE_AT_MOST && !parent->node->missing_branch) {
        Range range = {-HUGE_VAL, HUGE_VAL};
        for (const Place *step = leaf, *above; (above = parent_of(places, step)); step = above) {
            if (above->node->column != parent->node->column)
                continue;
            const Range asked = branch_range(above->node, step->branch);
            range = (Range){fmax(range.low, asked.low), fmin(range.high, asked.high)};
        }
        const AditAttribute *attribute = self->model.training->attributes[parent->node->column];
        text = range_text(attribute, attribute->name, range);
    } else {
        text = adit_tree_branch_text(self, parent->node, place->branch, TRUE);
    }
    adit_labels_add(conditions, text);
}

AditLabels *adit_tree_conditions(const AditTreeModel *self, const GArray *places, const Place *leaf)
{
    AditLabels *conditions = adit_labels_new();
    add_conditions(self, places, leaf, leaf, conditions);
    return conditions;
}

static gint compare_by_rows(const Place *const *a, const Place *const *b)
{
    return ((*a)->node->weight < (*b)->node->weight) - ((*a)->node->weight > (*b)->node->weight);
}

static gint compare_by_prediction(const Place *const *a, const Place *const *b)
{
    return ((*a)->prediction > (*b)->prediction) - ((*a)->prediction < (*b)->prediction);
}

GPtrArray *adit_tree_rules(const AditTreeModel *self, const GArray *places, guint most,
                           guint *count)
{
    GPtrArray *leaves = g_ptr_array_new();
    for (guint i = 0; i < places->len; i++) {
        Place *place = &g_array_index(places, Place, i);
        if (place->node->test == ADIT_TREE_LEAF && place->node->weight > 0)
            g_ptr_array_add(leaves, place);
    }
    *count = leaves->len;
    /* The intervals of a single test read best in their own order. */
    if (leaves->len > most || !self->root.missing_branch) {
        g_ptr_array_sort(leaves, (GCompareFunc)compare_by_rows);
        g_ptr_array_set_size(leaves, MIN(leaves->len, most));
        g_ptr_array_sort(leaves, (GCompareFunc)compare_by_prediction);
    }
    return leaves;
}

static AditTable *rule_table(const AditTreeModel *self, const GArray *places,
                             const GPtrArray *leaves, GError **error)
{
    const AditLabels *labels = adit_table_class(self->model.training)->labels;
    const AditField fields[] = {
        {"conditions", N_("If"), ADIT_STRING, TRUE},
        {"class", N_("Then"), labels ? ADIT_STRING : ADIT_NUMERIC},
        {"rows", N_("Rows"), ADIT_NUMERIC},
        {labels ? "accuracy" : NULL, N_("Accuracy"), ADIT_NUMERIC},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < leaves->len; i++) {
        const Place *leaf = leaves->pdata[i];
        g_autoptr(AditLabels) conditions = adit_tree_conditions(self, places, leaf);
        adit_records_add_list(records, conditions);
        add_prediction(records, labels, leaf->prediction);
        adit_records_add_number(records, leaf->node->weight);
        if (labels)
            adit_records_add_number(records, leaf->node->counts[(guint)leaf->prediction] /
                                                 leaf->node->weight);
    }
    return adit_records_finish(records, error);
}

gboolean adit_tree_describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditTreeModel *self = adit_as_tree_model(model);
    g_autoptr(GArray) places = adit_tree_places(self);
    guint leaf_count = 0;
    for (guint i = 0; i < places->len; i++)
        leaf_count += g_array_index(places, Place, i).node->test == ADIT_TREE_LEAF;
    guint rule_count = 0;
    g_autoptr(GPtrArray) leaves = adit_tree_rules(self, places, MOST_RULES, &rule_count);
    const gboolean too_many = rule_count > MOST_RULES;
    /* With a single test, the tree would only repeat the rules. */
    const gboolean single_test = places->len <= leaf_count + 1;
    const AditSectionFlags shape_flags = ADIT_COUNT | (single_test ? ADIT_NOT_IN_TEXT : 0);
    adit_report_add_number(report, "leaves", N_("Leaves"), leaf_count, shape_flags);
    adit_report_add_number(report, "nodes", N_("Nodes"), places->len, shape_flags);
    return adit_report_add_tree(report, "tree", N_("Tree"), node_table(self, places, error),
                                single_test ? ADIT_NOT_IN_TEXT : 0) &&
           adit_report_add_table(report, "rules",
                                 too_many ? N_("The 1,000 rules with the most rows") : N_("Rules"),
                                 rule_table(self, places, leaves, error), 0);
}
