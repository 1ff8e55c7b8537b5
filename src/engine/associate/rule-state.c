#include "engine/associate/rule-state.h"

#include "engine/base/memory.h"

#include <stdlib.h>

/* The values of one literal under "literals", and of one rule under "rules", in order. */
enum {
    LITERAL_ATTRIBUTE,
    LITERAL_VALUE,
    LITERAL_NEGATED,
    LITERAL_FIELDS,
};

enum {
    RULE_PREMISE,
    RULE_CONSEQUENCE,
    RULE_COUNT,
    RULE_PREMISE_COUNT,
    RULE_CONSEQUENCE_COUNT,
    RULE_FIELDS,
};

static gboolean store_sides(const AditRuleModel *model, AditState *state, GError **error)
{
    const gsize count = model->literals->len;
    g_autofree gint32 *fields = adit_new(gint32, LITERAL_FIELDS * count, error);
    for (gsize i = 0; fields && i < count; i++) {
        const AditLiteral literal = g_array_index(model->literals, AditLiteral, i);
        const AditItem *item = &model->items->items[ADIT_LITERAL_ITEM(literal)];
        fields[LITERAL_FIELDS * i + LITERAL_ATTRIBUTE] = item->column;
        fields[LITERAL_FIELDS * i + LITERAL_VALUE] = item->value;
        fields[LITERAL_FIELDS * i + LITERAL_NEGATED] = ADIT_LITERAL_IS_NEGATED(literal);
    }
    return fields &&
           adit_state_put_indices(state, "literals", fields, LITERAL_FIELDS * count, error) &&
           adit_state_put_indices(state, "side ends", (const gint32 *)model->side_ends->data,
                                  model->side_ends->len, error);
}

static gboolean store_rules(const AditRuleModel *model, AditState *state, GError **error)
{
    g_autofree gint32 *fields = adit_new(gint32, RULE_FIELDS * model->count, error);
    g_autofree double *scores = adit_new(double, model->count, error);
    if (!fields || !scores)
        return FALSE;
    for (gsize i = 0; i < model->count; i++) {
        const AditRule *rule = &model->rules[i];
        gint32 *own = fields + RULE_FIELDS * i;
        own[RULE_PREMISE] = rule->premise;
        own[RULE_CONSEQUENCE] = rule->consequence;
        own[RULE_COUNT] = rule->count;
        own[RULE_PREMISE_COUNT] = rule->premise_count;
        own[RULE_CONSEQUENCE_COUNT] = rule->consequence_count;
        scores[i] = rule->score;
    }
    return adit_state_put_indices(state, "rules", fields, RULE_FIELDS * model->count, error) &&
           adit_state_put(state, "scores", scores, model->count, error);
}

gboolean adit_rule_model_store(const AditModel *model, AditState *state, GError **error)
{
    const AditRuleModel *self = (const AditRuleModel *)model;
    if (adit_rule_model_has_sets(self)) {
        adit_state_put_number(state, "least support in rows", self->filter.min_count);
        if (!adit_state_put(state, "item sets by size", self->sets_by_size,
                            adit_rule_model_largest_set(self), error))
            return FALSE;
    }
    return adit_state_put_indices(state, "absent values", self->items->absent,
                                  self->items->table->columns, error) &&
           store_sides(self, state, error) && store_rules(self, state, error);
}

AditItems *adit_items_restore(const AditSettings *settings, const AditTable *table,
                              const AditState *state, const AditJob *job, GError **error)
{
    g_autofree gint32 *absent =
        adit_state_get_indices(state, "absent values", table->columns, -1, 2, error);
    return absent ? adit_items_new_without(settings, table, absent, job, error) : NULL;
}

static int compare_items(const void *first, const void *second)
{
    const AditItem *a = first, *b = second;
    return a->column != b->column ? (a->column > b->column) - (a->column < b->column)
                                  : (a->value > b->value) - (a->value < b->value);
}

static gboolean read_literal(const AditItems *items, const gint32 *fields, AditLiteral *literal)
{
    const AditItem wanted = {fields[LITERAL_ATTRIBUTE], fields[LITERAL_VALUE]};
    const AditItem *item =
        bsearch(&wanted, items->items, items->count, sizeof wanted, compare_items);
    if (item)
        *literal = ADIT_LITERAL(item - items->items, fields[LITERAL_NEGATED] != 0);
    return item != NULL;
}

static gboolean restore_sides(AditRuleModel *model, const AditState *state, const AditJob *job,
                              GError **error)
{
    const gsize count = adit_state_length(state, "literals") / LITERAL_FIELDS;
    const gsize sides = adit_state_length(state, "side ends");
    g_autofree gint32 *fields =
        adit_state_get_indices(state, "literals", LITERAL_FIELDS * count, 0, G_MAXINT32, error);
    g_autofree gint32 *ends =
        adit_state_get_indices(state, "side ends", sides, 1, count + 1, error);
    if (!fields || !ends)
        return FALSE;
    for (gsize side = 0, begin = 0; side < sides; begin = ends[side++]) {
        AditLiteral literals[ADIT_MAX_SET_SIZE];
        const gsize length = ends[side] - begin;
        if (length == 0 || length > ADIT_MAX_SET_SIZE)
            return adit_state_damaged("side ends", error);
        for (gsize i = 0; i < length; i++)
            if (!read_literal(model->items, fields + LITERAL_FIELDS * (begin + i), &literals[i]))
                return adit_state_damaged("literals", error);
        if (adit_rule_model_add_side(model, literals, length) != side)
            return adit_state_damaged("literals", error);
        if (!adit_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_possible(const AditRuleModel *model, const AditRule *rule)
{
    const AditLiteral *literals;
    return MAX(rule->premise, rule->consequence) < model->side_ends->len &&
           adit_rule_model_side(model, rule->premise, &literals) +
                   adit_rule_model_side(model, rule->consequence, &literals) <=
               ADIT_MAX_SET_SIZE &&
           MAX(rule->count, 1) <= MIN(rule->premise_count, rule->consequence_count) &&
           rule->premise_count + rule->consequence_count - rule->count <= model->items->table->rows;
}

static gboolean restore_rules(AditRuleModel *model, const AditState *state, GError **error)
{
    const gsize count = adit_state_length(state, "scores");
    const double *scores = adit_state_get(state, "scores", count, error);
    g_autofree gint32 *fields =
        adit_state_get_indices(state, "rules", RULE_FIELDS * count, 0, G_MAXINT32, error);
    model->rules = adit_new(AditRule, count, error);
    if (!scores || !fields || !model->rules)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const gint32 *own = fields + RULE_FIELDS * i;
        const AditRule rule = {
            own[RULE_PREMISE],       own[RULE_CONSEQUENCE],       own[RULE_COUNT],
            own[RULE_PREMISE_COUNT], own[RULE_CONSEQUENCE_COUNT], scores[i]};
        if (!is_possible(model, &rule))
            return adit_state_damaged("rules", error);
        model->rules[model->count++] = rule;
    }
    return TRUE;
}

static gboolean restore_set_counts(AditRuleModel *model, const AditState *state, GError **error)
{
    const gsize sizes = MIN(adit_state_length(state, "item sets by size"), ADIT_MAX_SET_SIZE);
    g_autofree gint32 *counts =
        adit_state_get_indices(state, "item sets by size", sizes, 0, ADIT_MAX_ITEMSETS + 1, error);
    if (!counts)
        return FALSE;
    for (gsize i = 0; i < sizes; i++)
        model->sets_by_size[i] = counts[i];
    model->filter.min_count =
        adit_state_get_count(state, "least support in rows", 0, G_MAXINT32, NULL);
    return model->filter.min_count > 0 || adit_state_damaged("least support in rows", error);
}

gboolean adit_rule_model_restore(AditRuleModel *model, const AditState *state, const AditJob *job,
                                 GError **error)
{
    return (!adit_rule_model_has_sets(model) || restore_set_counts(model, state, error)) &&
           restore_sides(model, state, job, error) && restore_rules(model, state, error) &&
           adit_rule_model_tabulate(model, job, error);
}
