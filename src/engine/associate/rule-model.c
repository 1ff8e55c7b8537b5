#include "engine/associate/rule-model.h"

#include "engine/associate/bits.h"
#include "engine/associate/miner.h"
#include "engine/associate/rule-state.h"
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/table/builder.h"

#include <string.h>

enum {
    ROWS_PER_POLL = 1 << 14,
};

void adit_rule_model_clear(AditModel *model)
{
    AditRuleModel *self = (AditRuleModel *)model;
    adit_items_unref(self->items);
    adit_labels_unref(self->side_names);
    g_array_unref(self->side_ends);
    g_array_unref(self->literals);
    g_clear_pointer(&self->table, adit_table_unref);
    g_clear_pointer(&self->set_table, adit_table_unref);
    g_clear_pointer(&self->sets, adit_itemsets_unref);
    g_free(self->requirements);
    g_free(self->rules);
}

guint adit_rule_model_largest_set(const AditRuleModel *model)
{
    guint size = ADIT_MAX_SET_SIZE;
    while (size > 0 && model->sets_by_size[size - 1] == 0)
        size--;
    return size;
}

static gboolean describe_sets(const AditRuleModel *self, AditReport *report, GError **error)
{
    const guint sizes = adit_rule_model_largest_set(self);
    double total = 0;
    for (guint i = 0; i < sizes; i++)
        total += self->sets_by_size[i];
    adit_report_add_number(report, "itemset_count", N_("Item sets"), total,
                           ADIT_COUNT | ADIT_HEADLINE);
    adit_report_add_number(report, "min_support", N_("Least support"),
                           (double)self->filter.min_count / self->items->table->rows,
                           ADIT_SHARE | ADIT_HEADLINE);
    adit_report_add_number(report, "min_support_count", N_("Least support in rows"),
                           self->filter.min_count, ADIT_COUNT | ADIT_HEADLINE);
    return adit_report_add_series(report, "itemsets_by_size", N_("Item sets by size"),
                                  self->sets_by_size, sizes, NULL, ADIT_COUNT, error);
}

gboolean adit_rule_model_describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditRuleModel *self = (const AditRuleModel *)model;
    adit_report_add_number(report, "rule_count", N_("Rules"), self->count,
                           ADIT_COUNT | ADIT_HEADLINE);
    if (adit_rule_model_has_sets(self) && !describe_sets(self, report, error))
        return FALSE;
    if (self->items->skips_absent)
        adit_report_add_text(report, "absent_items", N_("Absent items"), _("Left out"));
    adit_report_add_table(report, "rules", N_("Rules"), adit_table_ref(self->table), 0);
    if (self->set_table)
        adit_report_add_table(report, "itemsets", N_("Item sets"), adit_table_ref(self->set_table),
                              0);
    return TRUE;
}

AditRuleModel *adit_rule_model_new(const AditModelClass *class, const AditSettings *settings,
                                   const AditItems *items)
{
    static const AditModelClass plain = {sizeof(AditRuleModel), adit_rule_model_clear,
                                         .describe = adit_rule_model_describe,
                                         .store = adit_rule_model_store};
    AditRuleModel *model =
        (AditRuleModel *)adit_model_new(class ? class : &plain, settings, items->table);
    model->items = adit_items_ref(items);
    model->side_names = adit_labels_new();
    model->side_ends = g_array_new(FALSE, FALSE, sizeof(guint32));
    model->literals = g_array_new(FALSE, FALSE, sizeof(AditLiteral));
    return model;
}

AditRuleModel *adit_rule_model_new_like(const AditRuleModel *model, const AditSettings *settings)
{
    AditRuleModel *like =
        (AditRuleModel *)adit_model_new(model->model.class, settings, model->items->table);
    like->items = adit_items_ref(model->items);
    like->side_names = adit_labels_ref(model->side_names);
    like->side_ends = g_array_ref(model->side_ends);
    like->literals = g_array_ref(model->literals);
    like->smooth_conviction = model->smooth_conviction;
    like->sets = model->sets ? adit_itemsets_ref(model->sets) : NULL;
    like->filter = model->filter;
    if (model->requirements)
        like->filter.requirements = like->requirements =
            g_memdup2(model->requirements, model->items->count * sizeof *model->requirements);
    return like;
}

const AditRuleModel *adit_rule_model_of(const AditModel *model)
{
    return model && model->class->clear == adit_rule_model_clear ? (const AditRuleModel *)model
                                                                 : NULL;
}

static guint add_list(AditLabels *names, const AditItems *items, const AditLiteral *literals,
                      guint count)
{
    g_autoptr(GString) text = g_string_sized_new(255);
    for (guint i = 0; i < count; i++) {
        adit_literal_append_name(text, items, literals[i]);
        g_string_append_c(text, ADIT_LIST_END[0]);
    }
    return adit_labels_add(names, text->str);
}

guint32 adit_rule_model_add_side(AditRuleModel *model, const AditLiteral *literals, guint count)
{
    const guint side = add_list(model->side_names, model->items, literals, count);
    if (side == model->side_ends->len) {
        g_array_append_vals(model->literals, literals, count);
        g_array_append_val(model->side_ends, model->literals->len);
    }
    return side;
}

guint adit_rule_model_side(const AditRuleModel *model, guint32 side, const AditLiteral **literals)
{
    const guint32 begin = side ? g_array_index(model->side_ends, guint32, side - 1) : 0;
    *literals = &g_array_index(model->literals, AditLiteral, begin);
    return g_array_index(model->side_ends, guint32, side) - begin;
}

/* As AditRecords, for millions of rows whose lists are numbered already. A field without an id is
 * left out of the table. */
typedef struct {
    const AditField *fields;
    guint count;
    gsize rows;
    GPtrArray *columns;
} Sheet;

static void clear_sheet(Sheet *sheet)
{
    g_clear_pointer(&sheet->columns, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, clear_sheet)

static gboolean open_sheet(Sheet *sheet, GError **error)
{
    sheet->columns = g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (guint i = 0; i < sheet->count; i++) {
        AditColumn *column = adit_column_new(sheet->rows, error);
        if (!column)
            return FALSE;
        g_ptr_array_add(sheet->columns, column);
    }
    return TRUE;
}

static gboolean write_row(const Sheet *sheet, gsize row, const double *cells, const AditJob *job,
                          GError **error)
{
    for (guint i = 0; i < sheet->count; i++)
        ((AditColumn *)sheet->columns->pdata[i])->values[row] = cells[i];
    return row % ROWS_PER_POLL != 0 || adit_job_check(job, error);
}

static AditTable *close_sheet(const Sheet *sheet, const char *name, const AditLabels *lists)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(name, sheet->rows);
    for (guint i = 0; i < sheet->count; i++) {
        const AditField *field = &sheet->fields[i];
        if (!field->id)
            continue;
        AditAttribute *attribute =
            adit_attribute_new(field->id, field->type, field->list ? lists : NULL);
        attribute->title = field->title;
        attribute->is_list = field->list;
        adit_table_builder_add(builder, attribute, adit_column_ref(sheet->columns->pdata[i]));
    }
    return adit_table_builder_finish(builder);
}

gboolean adit_rule_model_tabulate(AditRuleModel *model, const AditJob *job, GError **error)
{
    const AditField fields[] = {
        {"premise", N_("If"), ADIT_STRING, TRUE},
        {"consequence", model->disjunctive ? N_("Then one of") : N_("Then"), ADIT_STRING, TRUE},
        model->score_field,
        {"count", N_("Rows")},
        {"confidence", N_("Confidence")},
        {"lift", N_("Lift")},
        {"support", N_("Support")},
        {"leverage", N_("Leverage")},
        {"conviction", N_("Conviction")},
    };
    const double rows = model->items->table->rows;
    g_auto(Sheet) sheet = {fields, G_N_ELEMENTS(fields), model->count};
    if (!open_sheet(&sheet, error))
        return FALSE;
    for (gsize i = 0; i < model->count; i++) {
        const AditRule *rule = &model->rules[i];
        const double cells[] = {rule->premise,
                                rule->consequence,
                                rule->score,
                                rule->count,
                                adit_rule_confidence(rule),
                                adit_rule_lift(rule, rows),
                                rule->count / rows,
                                adit_rule_leverage(rule, rows),
                                adit_rule_conviction(rule, rows, model->smooth_conviction)};
        if (!write_row(&sheet, i, cells, job, error))
            return FALSE;
    }
    model->table = close_sheet(&sheet, "rules", model->side_names);
    return TRUE;
}

static guint node_literals(const AditItemsets *sets, guint32 node, AditLiteral *literals)
{
    const guint size = adit_itemsets_items(sets, node, literals);
    for (guint i = 0; i < size; i++)
        literals[i] = ADIT_LITERAL(literals[i], FALSE);
    return size;
}

/* @sides has, by node, 1 + its side. */
static guint32 side_of_node(AditRuleModel *model, guint32 *sides, guint32 node)
{
    if (sides[node] == 0) {
        AditLiteral literals[ADIT_MAX_SET_SIZE];
        const guint size = node_literals(model->sets, node, literals);
        sides[node] = 1 + adit_rule_model_add_side(model, literals, size);
    }
    return sides[node] - 1;
}

gboolean adit_rule_model_adopt(AditRuleModel *model, AditSearch *search, const AditJob *job,
                               GError **error)
{
    model->sets = adit_itemsets_ref(search->sets);
    model->filter = search->criteria.sets;
    model->smooth_conviction = search->criteria.smooth_conviction;
    model->rules = g_steal_pointer(&search->derivation->rules);
    model->count = search->derivation->count;
    memcpy(model->sets_by_size, search->derivation->sets_by_size, sizeof model->sets_by_size);
    adit_job_enter_phase(job, "report");
    g_autofree guint32 *sides = adit_new(guint32, model->sets->node_limit, error);
    if (!sides)
        return FALSE;
    for (gsize i = 0; i < model->count; i++) {
        if (i % ROWS_PER_POLL == 0 && !adit_job_check(job, error))
            return FALSE;
        model->rules[i].premise = side_of_node(model, sides, model->rules[i].premise);
        model->rules[i].consequence = side_of_node(model, sides, model->rules[i].consequence);
    }
    return adit_rule_model_tabulate(model, job, error);
}

static gboolean count_set(gpointer context, const AditSetPath *path, GError **error)
{
    ((AditRuleModel *)context)->sets_by_size[path->size - 1]++;
    return TRUE;
}

AditRuleModel *adit_rule_model_narrow(const AditRuleModel *model, const AditSettings *settings,
                                      const AditRuleCriteria *criteria, const AditJob *job,
                                      GError **error)
{
    g_autoptr(AditRuleModel) narrow = adit_rule_model_new_like(model, settings);
    narrow->filter.min_count = criteria->sets.min_count;
    narrow->rules = adit_new(AditRule, model->count, error);
    if (!narrow->rules)
        return NULL;
    if (narrow->filter.min_count == model->filter.min_count)
        memcpy(narrow->sets_by_size, model->sets_by_size, sizeof model->sets_by_size);
    else if (!adit_itemsets_walk(narrow->sets, &narrow->filter, count_set, narrow, job, error))
        return NULL;
    for (gsize i = 0; i < model->count; i++) {
        const AditRule *rule = &model->rules[i];
        if (rule->count >= criteria->sets.min_count &&
            adit_rule_confidence(rule) >= criteria->min_confidence &&
            adit_rule_lift(rule, model->items->table->rows) >= criteria->min_lift)
            narrow->rules[narrow->count++] = *rule;
    }
    return adit_rule_model_tabulate(narrow, job, error) ? g_steal_pointer(&narrow) : NULL;
}

typedef struct {
    guint smallest;
    guint32 *nodes;
    double *keys;
    gsize count;
    gsize room;
} Listing;

static gboolean list_set(gpointer context, const AditSetPath *path, GError **error)
{
    Listing *listing = context;
    if (path->size >= listing->smallest && listing->count < listing->room) {
        listing->nodes[listing->count] = path->prefixes[path->size];
        listing->keys[listing->count++] = path->size * 0x1p32 - path->count;
    }
    return TRUE;
}

static AditItemsets *sets_of(const AditRuleModel *model, const AditJob *job, GError **error)
{
    if (model->sets)
        return adit_itemsets_ref(model->sets);
    const AditSetFilter *filter = &model->filter;
    g_autoptr(AditBaskets) baskets = adit_baskets_new(model->items, filter->min_count, job, error);
    AditItemsets *sets = baskets ? adit_mine(baskets, filter->min_count, filter->max_size,
                                             ADIT_MAX_ITEMSETS, job, error)
                                 : NULL;
    if (!sets && error && !*error)
        adit_state_damaged("least support in rows", error);
    return sets;
}

AditTable *adit_rule_model_list_sets(const AditRuleModel *model, guint size, gsize limit,
                                     const AditJob *job, GError **error)
{
    static const AditField fields[] = {
        {"items", N_("Items"), ADIT_STRING, TRUE},
        {"size", N_("Size")},
        {"count", N_("Rows")},
        {"support", N_("Support")},
    };
    Listing listing = {MAX(size, 1)};
    guint largest = listing.smallest;
    gsize total = (gsize)model->sets_by_size[largest - 1];
    for (; size == 0 && largest < adit_rule_model_largest_set(model) && total < limit; largest++)
        total += (gsize)model->sets_by_size[largest];
    AditSetFilter filter = model->filter;
    filter.longest_visited = largest;
    listing.room = total;
    g_autoptr(AditItemsets) sets = sets_of(model, job, error);
    if (!sets)
        return NULL;
    g_autofree guint32 *nodes = listing.nodes = adit_new(guint32, total, error);
    g_autofree double *keys = listing.keys = adit_new(double, total, error);
    if (!nodes || !keys ||
        (total > 0 && !adit_itemsets_walk(sets, &filter, list_set, &listing, job, error)))
        return NULL;

    g_autofree guint32 *order = adit_sorted_order(keys, listing.count, error);
    g_autoptr(AditLabels) names = adit_labels_new();
    g_auto(Sheet) sheet = {fields, G_N_ELEMENTS(fields), MIN(listing.count, limit)};
    if (!order || !open_sheet(&sheet, error))
        return NULL;
    for (gsize i = 0; i < sheet.rows; i++) {
        AditLiteral literals[ADIT_MAX_SET_SIZE];
        const guint length = node_literals(sets, nodes[order[i]], literals);
        const double count = sets->nodes[nodes[order[i]]].count;
        const double cells[] = {add_list(names, model->items, literals, length), length, count,
                                count / model->items->table->rows};
        if (!write_row(&sheet, i, cells, job, error))
            return NULL;
    }
    return close_sheet(&sheet, "itemsets", names);
}

/* The rows in which all of @literals hold; or, with @refuted, all fail. */
static guint64 *mark_literals(const AditItems *items, const AditLiteral *literals, guint count,
                              gboolean refuted, GError **error)
{
    const gsize rows = items->table->rows;
    g_autofree guint64 *bits = adit_new(guint64, adit_bits_words(rows), error);
    g_autofree guint64 *marks = adit_new(guint64, adit_bits_words(rows), error);
    if (!bits || !marks)
        return NULL;
    adit_bits_fill(bits, rows);
    for (guint i = 0; i < count; i++) {
        if (!adit_items_mark(items, literals[i] ^ refuted, marks, error))
            return NULL;
        adit_bits_intersector()(bits, bits, marks, adit_bits_words(rows));
    }
    return g_steal_pointer(&bits);
}

AditClaim adit_rule_model_claim(const AditRuleModel *model, gsize rule)
{
    AditClaim claim = {0};
    const AditLiteral *literals;
    claim.premises = adit_rule_model_side(model, model->rules[rule].premise, &literals);
    memcpy(claim.literals, literals, claim.premises * sizeof *literals);
    claim.consequences = adit_rule_model_side(model, model->rules[rule].consequence, &literals);
    memcpy(claim.literals + claim.premises, literals, claim.consequences * sizeof *literals);
    return claim;
}

AditClaim adit_rule_model_listed_set(const AditRuleModel *model, const AditTable *sets, gsize row)
{
    AditClaim claim = {0};
    g_auto(GStrv) names = g_strsplit(
        adit_labels_get(sets->attributes[0]->labels, (guint)adit_table_value(sets, row, 0)),
        ADIT_LIST_END, -1);
    for (char **name = names; name[1]; name++)
        claim.literals[claim.premises++] =
            ADIT_LITERAL(adit_labels_find(model->items->names, *name), FALSE);
    return claim;
}

AditSelection *adit_rule_model_select(const AditRuleModel *model, const AditClaim *claim,
                                      AditRuleCells cells, GError **error)
{
    const AditTable *table = model->items->table;
    g_autofree guint64 *premise =
        mark_literals(model->items, claim->literals, claim->premises, FALSE, error);
    g_autofree guint64 *consequence =
        premise ? mark_literals(model->items, claim->literals + claim->premises,
                                claim->consequences, model->disjunctive, error)
                : NULL;
    if (!consequence)
        return NULL;
    AditSelection *selection = adit_selection_new(table->id_limit);
    for (gsize row = 0; row < table->rows; row++) {
        const guint fails = adit_bits_has(consequence, row) == model->disjunctive;
        if (cells >> (2 * !adit_bits_has(premise, row) + fails) & 1)
            adit_selection_add(selection, adit_table_id(table, row));
    }
    return selection;
}
