/* The expected values are Weka's. */
#include "rules.h"

static void assert_confirmations(const char *scheme, const double *expected, gsize count)
{
    g_autoptr(AditRun) run = test_associate(scheme, "weather.nominal.arff");
    g_assert_cmpfloat(test_number(run, "rule_count"), ==, count);
    for (gsize rule = 0; rule < count; rule++)
        assert_close(test_rule_value(run, rule, "confirmation"), expected[rule], 1e-6);
}

ADIT_TEST("/tertius/weather", tertius_on_weather)
{
    static const double any[] = {0.633754, 0.607625, 0.607625, 0.594071, 0.590214, 0.555556,
                                 0.486606, 0.486606, 0.469374, 0.469374, 0.469374, 0.469374,
                                 0.469374, 0.469374, 0.469374, 0.469374, 0.469374, 0.469374,
                                 0.467119, 0.458333, 0.458333, 0.439100, 0.439100, 0.439100};
    static const double of_class[] = {0.590214, 0.469374, 0.469374, 0.439100, 0.436395, 0.434814,
                                      0.434814, 0.382441, 0.347543, 0.291784, 0.291784, 0.291784,
                                      0.284177, 0.284177, 0.284177, 0.272727, 0.272727};
    assert_confirmations("tertius", any, G_N_ELEMENTS(any));
    assert_confirmations("weka.associations.Tertius -S", of_class, G_N_ELEMENTS(of_class));
    g_autoptr(AditRun) run = test_associate("tertius", "weather.nominal.arff");
    g_assert_cmpint(test_find_rule(run, "play=yes => outlook=overcast, humidity=normal"), ==, 0);
}

/* The votes have missing values, which never make a counterexample. */
ADIT_TEST("/tertius/rows", tertius_counts_match_the_rows)
{
    const char *const examples[] = {"vote.arff", "weather.nominal.arff"};
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autoptr(AditRun) run = test_associate(
            "tertius negation=both max-length=3 repeat-attributes=true", examples[i]);
        const AditRuleModel *model = adit_rule_model_of(run->model);
        g_assert_cmpuint(model->count, >=, 10);
        for (gsize rule = 0; rule < model->count; rule++) {
            g_autoptr(AditSelection) covered = test_select(model, rule, ADIT_RULE_COVERED);
            g_autoptr(AditSelection) wrong = test_select(model, rule, ADIT_RULE_EXCEPTIONS);
            g_assert_cmpuint(covered->count, ==, model->rules[rule].premise_count);
            g_assert_cmpuint(covered->count - wrong->count, ==, model->rules[rule].count);
        }
    }
}
