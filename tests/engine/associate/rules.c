#include "rules.h"

AditRun *test_associate(const char *scheme, const char *example)
{
    g_autoptr(AditTable) table = test_example(example);
    return test_run(scheme, table, NULL);
}

char *test_rule_text(const AditRun *run, gsize rule)
{
    const AditTable *table = adit_report_table(run->report, "rules");
    g_autofree char *premise =
        adit_attribute_show(table->attributes[0], adit_table_value(table, rule, 0), 4);
    g_autofree char *consequence =
        adit_attribute_show(table->attributes[1], adit_table_value(table, rule, 1), 4);
    return g_strconcat(premise, " => ", consequence, NULL);
}

gssize test_find_rule(const AditRun *run, const char *text)
{
    for (gsize rule = 0; rule < adit_report_table(run->report, "rules")->rows; rule++) {
        g_autofree char *own = test_rule_text(run, rule);
        if (g_str_equal(own, text))
            return rule;
    }
    return -1;
}

double test_rule_value(const AditRun *run, gsize rule, const char *column)
{
    const AditTable *table = adit_report_table(run->report, "rules");
    g_assert_cmpuint(rule, <, table->rows);
    return adit_table_value(table, rule, adit_table_find(table, column));
}

AditSelection *test_select(const AditRuleModel *model, gsize rule, AditRuleCells cells)
{
    const AditClaim claim = adit_rule_model_claim(model, rule);
    return adit_rule_model_select(model, &claim, cells, NULL);
}
