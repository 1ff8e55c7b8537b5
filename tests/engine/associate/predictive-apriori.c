#include "rules.h"

#include "engine/associate/accuracy.h"

/* Under a flat prior the expected accuracy is Laplace's rule of succession. */
ADIT_TEST("/predictive-apriori/flat-prior", accuracy_follows_the_rule_of_succession)
{
    double prior[ADIT_ACCURACY_BINS];
    for (gsize bin = 0; bin < G_N_ELEMENTS(prior); bin++)
        prior[bin] = 1;
    g_autoptr(AditAccuracy) accuracy = adit_accuracy_new_for_prior(prior);
    const guint32 cases[][2] = {{4, 4}, {6, 7}, {1, 10}, {400, 1000}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_close(adit_accuracy_expected(accuracy, cases[i][0], cases[i][1]),
                     (cases[i][0] + 1.0) / (cases[i][1] + 2), 1e-4);
}

ADIT_TEST("/predictive-apriori/weather", predictive_apriori_on_weather)
{
    g_autoptr(AditRun) run = test_associate("predictive-apriori", "weather.nominal.arff");
    g_autoptr(AditRun) few =
        test_associate("weka.associations.PredictiveApriori -N 5", "weather.nominal.arff");
    const char *const leaders[] = {"outlook=overcast => play=yes",
                                   "temperature=cool => humidity=normal",
                                   "humidity=normal, windy=FALSE => play=yes"};
    for (gsize i = 0; i < G_N_ELEMENTS(leaders); i++) {
        g_assert_cmpint(test_find_rule(run, leaders[i]), ==, i);
        g_assert_cmpint(test_find_rule(few, leaders[i]), ==, i);
    }
    g_assert_cmpfloat(test_number(run, "rule_count"), ==, 100);
    /* One assumes more than it needs to, and the other concludes less than it could. */
    g_assert_cmpint(test_find_rule(run, "outlook=overcast, temperature=hot => windy=FALSE"), ==,
                    -1);
    g_assert_cmpint(test_find_rule(run, "temperature=cool, play=yes => humidity=normal"), ==, -1);
}

ADIT_TEST("/predictive-apriori/pruning", predictive_apriori_prunes_no_good_rule)
{
    g_autoptr(AditRun) few =
        test_associate("predictive-apriori rules=5 class-rules=true max-length=4", "vote.arff");
    g_autoptr(AditRun) many = test_associate(
        "predictive-apriori rules=100000 class-rules=true max-length=4", "vote.arff");
    g_assert_cmpfloat(test_number(few, "min_support_count"), >, 50);
    g_assert_cmpfloat(test_number(many, "min_support_count"), ==, 1);
    for (gsize rule = 0; rule < 5; rule++) {
        g_autofree char *text = test_rule_text(few, rule);
        assert_contains(text, "=> Class=");
        g_assert_cmpint(test_find_rule(many, text), ==, rule);
    }
}
