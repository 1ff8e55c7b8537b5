#include "support/harness.h"
#include "support/tables.h"

#include "engine/cluster/hierarchy/cobweb.h"

/* Leaves are written as the letters of their rows. */
static void append_concept(GString *text, const AditCobwebModel *model, const AditConcept *concept)
{
    for (gsize row = 0; row < model->model.training->rows; row++)
        if (model->row_nodes[row] == (gint32) concept->number)
            g_string_append_c(text, (char)('a' + row));
    for (guint i = 0; concept->children && i < concept->children->len; i++) {
        g_string_append_c(text, i ? ' ' : '(');
        append_concept(text, model, concept->children->pdata[i]);
    }
    g_string_append(text, concept->children ? ")" : "");
}

static void assert_tree(const AditRun *run, const char *expected)
{
    const AditCobwebModel *model = adit_as_cobweb_model(run->model);
    g_autoptr(GString) text = g_string_new(NULL);
    append_concept(text, model, model->tree->root);
    g_assert_cmpstr(text->str, ==, expected);
}

static void assert_options(const AditRun *past, double new_leaf, double join)
{
    const double *utilities = adit_report_find(past->report, "option_utilities")->values;
    assert_close(utilities[0], new_leaf, 1e-12);
    assert_close(utilities[1], join, 1e-12);
}

/* Up to row h, Witten and Frank's example. The last tree is that of exact fractions, where Weka's
 * depends on rounding and on two faults in its merging. */
ADIT_TEST("/cobweb/weather", cobweb_weather)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditRun) run = test_run("cobweb", weather, NULL);
    g_autoptr(AditRun) e = adit_run_at_step(run, 4, test_job(), NULL);
    g_autoptr(AditRun) f = adit_run_at_step(run, 5, test_job(), NULL);
    g_autoptr(AditRun) h = adit_run_at_step(run, 7, test_job(), NULL);
    assert_tree(e, "(a b c d e)");
    assert_options(e, 46.0 / 125, 9.0 / 25);
    assert_tree(f, "(a b c d (e f))");
    assert_options(f, 19.0 / 54, 7.0 / 18);
    assert_tree(h, "(b c (e f g) (a d h))");
    assert_contains(adit_report_find(h->report, "sentence")->text,
                    "merged. Category utility: new 0.319, join 0.358, merge 0.396");
    assert_tree(run, "(((e i) f g j m) ((a d h) c b k (l n)))");
    assert_close(test_number(run, "category_utility"), 355.0 / 1176, 1e-12);
    assert_close(test_number(run, "merges"), 3, 0);
    assert_close(test_number(run, "splits"), 2, 0);
}

/* Each row alone has the acuity as its deviation, and the two together √50. */
ADIT_TEST("/cobweb/acuity-and-cutoff", acuity_and_cutoff)
{
    g_autoptr(AditTable) table = test_parse("two.csv", "x\n2.5\n12.5\n");
    g_autoptr(AditRun) sharp = test_run("cobweb acuity=2", table, NULL);
    g_autoptr(AditRun) blunt = test_run("cobweb acuity=8", table, NULL);
    g_autoptr(AditRun) pruned = test_run("cobweb acuity=2 cutoff=0.06", table, NULL);
    assert_close(test_number(sharp, "category_utility"),
                 (1 / 2.0 - 1 / sqrt(50)) / (4 * sqrt(G_PI)), 1e-12);
    assert_tree(blunt, "ab");
    assert_tree(pruned, "ab");
}

/* Weka 3.6.14 grows these three nodes too, and then assigns every row to one of them. */
ADIT_TEST("/cobweb/weka-string-on-iris", weka_string_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("weka.clusterers.Cobweb", iris, NULL);
    assert_close(test_number(run, "nodes"), 3, 0);
    assert_values(run, "sizes", 3, 0, 56, 94);
}

ADIT_TEST("/cobweb/finds-planted-groups", cobweb_finds_planted_groups)
{
    g_autoptr(AditTable) table =
        test_generate((TestShape){300, 4, 2, 2, .missing = 0.03, .offset = 1e9});
    g_autoptr(AditRun) run = test_run("cobweb", table, NULL);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.8);
}
