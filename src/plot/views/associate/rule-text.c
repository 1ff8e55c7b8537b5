#include "plot/views/associate/rule-text.h"

gboolean adit_scene_has_rules(const AditScene *scene)
{
    return adit_scene_rules(scene) != NULL;
}

static char *literal_words(const AditItems *items, AditLiteral literal)
{
    const AditItem *item = &items->items[ADIT_LITERAL_ITEM(literal)];
    const AditAttribute *attribute = items->table->attributes[item->column];
    const gboolean negated = ADIT_LITERAL_IS_NEGATED(literal);
    if (g_str_equal(adit_item_name(items, ADIT_LITERAL_ITEM(literal)), attribute->name))
        return negated ? g_strdup_printf(_("no %s"), attribute->name) : g_strdup(attribute->name);
    g_autofree char *value = adit_attribute_show(attribute, item->value, 4);
    return g_strdup_printf(negated ? _("%s is not %s") : _("%s is %s"), attribute->name, value);
}

static char *side_words(const AditRuleModel *model, guint32 side, gboolean alternatives)
{
    const AditLiteral *literals;
    const guint count = adit_rule_model_side(model, side, &literals);
    char *words = literal_words(model->items, literals[0]);
    for (guint i = 1; i < count; i++) {
        g_autofree char *former = words;
        g_autofree char *next = literal_words(model->items, literals[i]);
        words = g_strdup_printf(alternatives ? _("%s or %s") : _("%s and %s"), former, next);
    }
    return words;
}

char *adit_rule_premise_words(const AditRuleModel *model, gsize rule)
{
    return side_words(model, model->rules[rule].premise, FALSE);
}

char *adit_rule_consequence_words(const AditRuleModel *model, gsize rule)
{
    return side_words(model, model->rules[rule].consequence, model->disjunctive);
}

char *adit_rule_sentence(const AditRuleModel *model, gsize rule)
{
    g_autofree char *premise = adit_rule_premise_words(model, rule);
    g_autofree char *consequence = adit_rule_consequence_words(model, rule);
    return g_strdup_printf(_("If %s, then %s."), premise, consequence);
}

char *adit_rule_details(const AditRuleModel *model, gsize rule)
{
    const AditRule *counts = &model->rules[rule];
    const double rows = model->items->table->rows;
    g_autofree char *sentence = adit_rule_sentence(model, rule);
    return g_strdup_printf(_("%s\nSupport: %s (%s of %s rows)\nConfidence: %s\nLift: %s"), sentence,
                           adit_share_shown(counts->count / rows).text,
                           adit_count_shown(counts->count).text, adit_count_shown(rows).text,
                           adit_share_shown(adit_rule_confidence(counts)).text,
                           adit_number_shown(adit_rule_lift(counts, rows), 3).text);
}
