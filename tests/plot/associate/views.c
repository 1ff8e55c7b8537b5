#include "engine/associate/rule-model.h"
#include "plot/figures.h"
#include "plot/views/associate/rule-text.h"

static AditRun *weather_rules(const char *scheme)
{
    g_autoptr(AditTable) table = test_example("weather.nominal.arff");
    return test_run(scheme, table, NULL);
}

#define CERTAIN "apriori min-support-count=2 min-confidence=1"

ADIT_TEST("/views/associate/sentence", rules_read_as_sentences)
{
    g_autoptr(AditRun) run = weather_rules("tertius");
    g_autofree char *sentence = adit_rule_sentence(adit_rule_model_of(run->model), 0);
    g_assert_cmpstr(sentence, ==,
                    "If play is yes, then outlook is overcast or humidity is normal.");
}

/* Of the 58 certain rules, 3 hold in four rows, 5 in three and 50 in two. */
ADIT_TEST("/views/associate/support-confidence", the_plot_picks_rules)
{
    g_autoptr(AditRun) run = weather_rules(CERTAIN);
    g_autoptr(AditFigure) figure = test_view("support-confidence", NULL, run);
    g_auto(AditHit) click = test_click_on(figure, "(3 of 14 rows)");
    assert_contains(click.text, "4 more rules");
    g_assert_cmpuint(adit_selection_count(click.items), ==, 5);
    static const AditPoint right[] = {
        {200, 0}, {TEST_WIDTH, 0}, {TEST_WIDTH, TEST_HEIGHT}, {200, TEST_HEIGHT}};
    g_auto(AditHit) lasso = {0};
    g_assert_true(adit_figure_enclose(figure, (AditOutline){right, G_N_ELEMENTS(right)}, &lasso));
    g_assert_cmpuint(adit_selection_count(lasso.items), ==, 8);
    g_assert_null(lasso.rows);
}

ADIT_TEST("/views/associate/graph", the_graph_picks_a_rule)
{
    g_autoptr(AditRun) run = weather_rules(CERTAIN);
    g_autoptr(AditFigure) figure = test_view("rule-graph", NULL, run);
    g_auto(AditHit) click = test_click_on(figure, "If outlook is overcast, then play is yes.");
    g_assert_cmpuint(adit_selection_count(click.items), ==, 1);
    g_assert_true(adit_selection_has(click.items, 0));
}

ADIT_TEST("/views/associate/lattice", the_lattice_explains_a_candidate)
{
    g_autoptr(AditRun) run = weather_rules(CERTAIN);
    g_autoptr(AditFigure) figure = test_view("lattice", NULL, run);
    /* Only one hot day has normal humidity. */
    g_auto(AditHit) pruned =
        test_click_on(figure, "outlook=sunny, temperature=hot, humidity=normal");
    assert_contains(pruned.text, "DH is not frequent");
    assert_contains(pruned.text, "Joined from AD and AH");
    g_assert_cmpstr(pruned.view_change, ==, "set=ADH");
    g_auto(AditHit) counted = test_click_on(figure, "temperature=hot, humidity=normal\nFell");
    assert_contains(counted.text, "count of 1 is below 2");
}

ADIT_TEST("/views/associate/lattice-steps", the_lattice_follows_the_steps)
{
    g_autoptr(AditRun) run = weather_rules(CERTAIN);
    /* The join, the pruning and the count of the sets of three. */
    static const char *const fates[][2] = {{"Not yet checked", "Not yet checked"},
                                           {"DH is not frequent", "will be counted"},
                                           {"DH is not frequent", "count of 2 reaches 2"}};
    static const char *const sets[] = {"outlook=sunny, temperature=hot, humidity=normal",
                                       "outlook=sunny, temperature=hot, humidity=high"};
    for (gsize stage = 0; stage < G_N_ELEMENTS(fates); stage++) {
        g_autoptr(AditRun) past = adit_run_at_step(run, 3 + stage, test_job(), NULL);
        g_autoptr(AditFigure) figure = test_view("lattice", NULL, past);
        for (gsize i = 0; i < G_N_ELEMENTS(sets); i++) {
            g_auto(AditHit) click = test_click_on(figure, sets[i]);
            assert_contains(click.text, fates[stage][i]);
        }
    }
}
