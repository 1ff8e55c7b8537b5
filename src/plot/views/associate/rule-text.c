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

static char *join_words(const AditItems *items, const AditLiteral *literals, guint count,
                        gboolean alternatives)
{
    char *words = literal_words(items, literals[0]);
    for (guint i = 1; i < count; i++) {
        g_autofree char *former = words;
        g_autofree char *next = literal_words(items, literals[i]);
        words = g_strdup_printf(alternatives ? _("%s or %s") : _("%s and %s"), former, next);
    }
    return words;
}

char *adit_claim_sentence(const AditRuleModel *model, const AditClaim *claim)
{
    g_autofree char *premise = join_words(model->items, claim->literals, claim->premises, FALSE);
    if (claim->consequences == 0)
        return g_steal_pointer(&premise);
    g_autofree char *consequence = join_words(model->items, claim->literals + claim->premises,
                                              claim->consequences, model->disjunctive);
    return g_strdup_printf(_("If %s, then %s."), premise, consequence);
}

char *adit_rule_sentence(const AditRuleModel *model, gsize rule)
{
    const AditClaim claim = adit_rule_model_claim(model, rule);
    return adit_claim_sentence(model, &claim);
}

AditNumberText adit_support_shown(double share)
{
    if (share >= 0.1 || share <= 0)
        return adit_share_shown(share);
    g_autofree char *percent =
        g_strdup_printf("%.*f", MAX(2, 1 - (int)floor(log10(100 * share))), 100 * share);
    AditNumberText shown;
    g_snprintf(shown.text, sizeof shown.text, _("%s%%"), percent);
    return shown;
}

char *adit_rule_details(const AditRuleModel *model, gsize rule)
{
    const AditRule *counts = &model->rules[rule];
    const double rows = model->items->table->rows;
    g_autofree char *sentence = adit_rule_sentence(model, rule);
    return g_strdup_printf(_("%s\nSupport: %s (%s of %s rows)\nConfidence: %s\nLift: %s"), sentence,
                           adit_support_shown(counts->count / rows).text,
                           adit_count_shown(counts->count).text, adit_count_shown(rows).text,
                           adit_share_shown(adit_rule_confidence(counts)).text,
                           adit_number_shown(adit_rule_lift(counts, rows), 3).text);
}

static void clear_working(AditWorking *working)
{
    g_free(working->arithmetic);
}

static void add_working(GArray *workings, AditWorking working)
{
    g_array_append_val(workings, working);
}

static AditWorking work_conviction(const AditRuleModel *model, const AditRule *rule)
{
    const double rows = model->items->table->rows;
    const double value = adit_rule_conviction(rule, rows, model->smooth_conviction);
    const AditNumberText wrong = adit_count_shown(rule->premise_count - rule->count);
    g_autofree char *divisor =
        g_strdup_printf(model->smooth_conviction ? "(%s + 1)" : "%s", wrong.text);
    return (AditWorking){
        _("Conviction"), _("The exceptions that chance would give, against those that there are"),
        g_strdup_printf("(%s × %s / %s) ÷ %s", adit_count_shown(rule->premise_count).text,
                        adit_count_shown(rows - rule->consequence_count).text,
                        adit_count_shown(rows).text, divisor),
        isinf(value) ? (AditNumberText){"∞"} : adit_number_shown(value, 3)};
}

GArray *adit_rule_workings(const AditRuleModel *model, const AditRule *rule)
{
    const double rows = model->items->table->rows;
    const AditNumberText all = adit_count_shown(rows), both = adit_count_shown(rule->count),
                         premise = adit_count_shown(rule->premise_count),
                         consequence = adit_count_shown(rule->consequence_count);
    GArray *workings = g_array_new(FALSE, FALSE, sizeof(AditWorking));
    g_array_set_clear_func(workings, (GDestroyNotify)clear_working);
    add_working(workings, (AditWorking){_("Support"), _("The rows in which it holds, of all rows"),
                                        g_strdup_printf("%s / %s", both.text, all.text),
                                        adit_support_shown(rule->count / rows)});
    if (rule->consequence_count == 0)
        return workings;
    add_working(workings, (AditWorking){_("Confidence"),
                                        _("The rows in which it holds, of those that it covers"),
                                        g_strdup_printf("%s / %s", both.text, premise.text),
                                        adit_share_shown(adit_rule_confidence(rule))});
    add_working(workings,
                (AditWorking){_("Lift"),
                              _("The confidence, against the consequence’s share of all rows"),
                              g_strdup_printf("(%s / %s) ÷ (%s / %s)", both.text, premise.text,
                                              consequence.text, all.text),
                              adit_number_shown(adit_rule_lift(rule, rows), 3)});
    add_working(workings,
                (AditWorking){_("Leverage"), _("The support, less what chance would give"),
                              g_strdup_printf("%s / %s − %s × %s / %s²", both.text, all.text,
                                              premise.text, consequence.text, all.text),
                              adit_number_shown(adit_rule_leverage(rule, rows), 3)});
    add_working(workings, work_conviction(model, rule));
    if (model->score_field.id)
        add_working(workings, (AditWorking){_(model->score_field.title),
                                            _("What this scheme ranks its rules by"), NULL,
                                            adit_number_shown(rule->score, 4)});
    return workings;
}
