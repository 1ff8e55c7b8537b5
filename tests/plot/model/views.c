#include "plot/figures.h"

#define NOMINAL_QUERY "arithmetic values=outlook:sunny,temperature:cool,humidity:high,windy:TRUE"

static AditFigure *view_of(const char *view, const char *scheme, const char *example)
{
    g_autoptr(AditTable) table = test_example(example);
    g_autoptr(AditRun) run = test_run(scheme, table, "test=training");
    return test_view(view, NULL, run);
}

ADIT_TEST("/arithmetic/textbook", arithmetic_of_the_textbook)
{
    g_autoptr(AditFigure) plain =
        view_of(NOMINAL_QUERY, "naive-bayes laplace=0", "weather.nominal.arff");
    g_assert_cmpstr(plain->description, ==,
                    "Predicts play = no\n"
                    "yes: 2/9 × 3/9 × 3/9 × 3/9 × 9/14 = 0.0053\n"
                    "no: 3/5 × 1/5 × 4/5 × 3/5 × 5/14 = 0.0206\n"
                    "P(no) = 0.0206 / (0.0053 + 0.0206) = 79.5%");
    g_autoptr(AditFigure) missing =
        view_of(NOMINAL_QUERY ",outlook:?", "naive-bayes laplace=0", "weather.nominal.arff");
    assert_contains(missing->description, "yes: 3/9 × 3/9 × 3/9 × 9/14 = 0.0238\n");
    g_autoptr(AditFigure) numeric =
        view_of("arithmetic values=outlook:sunny,temperature:66,humidity:90,windy:TRUE",
                "naive-bayes laplace=0", "weather.numeric.arff");
    assert_contains(numeric->description, "yes: 2/9 × 0.0340 × 0.0221 × 3/9 × 9/14 = 0.000036\n");
    assert_contains(numeric->description, "0.000136 / (0.000036 + 0.000136) = 79.2%");
}

ADIT_TEST("/arithmetic/laplace-switch", arithmetic_laplace_switch)
{
    g_autoptr(AditFigure) figure = view_of(NOMINAL_QUERY, "naive-bayes", "weather.nominal.arff");
    assert_contains(figure->description, "yes: 3/12 × 4/12 × 4/11 × 4/11 × 10/16");
    g_auto(AditHit) factor = test_click_on(figure, "P(outlook = sunny | yes)");
    assert_contains(factor.text, "(2 + 1) / (9 + 3) = 0.25");
    g_auto(AditHit) toggle = test_click_on(figure, "so that no factor is 0");
    g_assert_cmpstr(toggle.scheme_change, ==, "laplace=0");
}

ADIT_TEST("/arithmetic/past-underflow", arithmetic_past_underflow)
{
    g_autoptr(AditTable) table = test_read("tests/data/cases/a03_nb_underflow.arff.gz");
    g_autoptr(AditRun) run = test_run("naive-bayes", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("arithmetic", NULL, run);
    assert_contains(figure->description, "·10⁻");
    g_assert_null(g_strrstr(figure->description, "= 0\n"));
}

ADIT_TEST("/arithmetic/tree-path", arithmetic_tree_path)
{
    g_autoptr(AditFigure) figure = view_of("arithmetic values=outlook:sunny,humidity:normal",
                                           "decision-tree", "weather.nominal.arff");
    g_assert_cmpstr(figure->description, ==,
                    "Predicts play = yes\noutlook = sunny\nhumidity = normal");
}

ADIT_TEST("/bayes-tables/counts-and-densities", counts_and_densities)
{
    g_autoptr(AditFigure) figure =
        view_of("bayes-tables", "naive-bayes laplace=0", "weather.numeric.arff");
    g_auto(AditHit) count = test_click_on(figure, "P(outlook = sunny | no)\n3 / 5");
    g_autofree char *rows = adit_selection_to_text(count.rows);
    g_assert_cmpstr(rows, ==, "1-2,8");
    g_auto(AditHit) density = test_click_on(figure, "yes\nMean 73,");
    assert_contains(density.text, "deviation 6.164");
}

ADIT_TEST("/tree/boxes-and-rules-select", boxes_and_rules_select)
{
    static const char *const views[] = {"tree", "tree show=rules"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(AditFigure) figure = view_of(views[i], "decision-tree", "weather.nominal.arff");
        g_auto(AditHit) hit = test_click_on(figure, "outlook = rainy\nwindy = TRUE");
        g_autofree char *rows = adit_selection_to_text(hit.rows);
        g_assert_cmpstr(rows, ==, "6,14");
    }
}

ADIT_TEST("/network/nodes-open-their-tables", nodes_open_their_tables)
{
    g_autoptr(AditFigure) figure = view_of("network", "bayes-net max-parents=2", "iris.arff");
    assert_contains(figure->description, "P(petalwidth | class, petallength)");
    g_auto(AditHit) hit = test_click_on(figure, "sepalwidth");
    g_autofree char *view = g_strconcat("network ", hit.view_change, NULL);
    g_autoptr(AditFigure) chosen = view_of(view, "bayes-net max-parents=2", "iris.arff");
    assert_contains(chosen->description, "P(sepalwidth | class)");
}

ADIT_TEST("/words/select-their-rows", words_select_their_rows)
{
    g_autoptr(AditTable) table = test_parse(
        "t.csv",
        "goal,vote,topic\n5,0,sport\n3,0,sport\n0,4,politics\n0,2,politics\n1,3,politics\n");
    g_autoptr(AditRun) run = test_run("multinomial-bayes", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("words", NULL, run);
    /* (8 + 1) / (8 + 2) against (1 + 1) / (10 + 2). */
    g_auto(AditHit) hit = test_click_on(figure, "as frequent in topic = sport");
    assert_contains(hit.text, "goal\n5.4×");
    g_assert_cmpuint(adit_selection_count(hit.rows), ==, 3);
}
