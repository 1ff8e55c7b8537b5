#include "plot/figures.h"

#include "plot/views/distribution/bars.h"

static AditBars *bars_of(const char *file, guint most_bars)
{
    g_autoptr(AditTable) table = test_parse("x.arff", file);
    return adit_bars_new((AditBarsRequest){table, 0, -1, most_bars}, test_job(), NULL);
}

#define NUMBERS "@relation r\n@attribute x numeric\n@data\n"

ADIT_TEST("/histogram/a-value-on-an-edge-starts-a-bar", value_on_an_edge)
{
    g_autoptr(AditBars) bars = bars_of(NUMBERS "0\n0.3\n0.6\n0.7,{2.5}\n1\n?\n", 10);
    static const double expected[] = {1, 0, 0, 1, 0, 0, 1, 2.5, 0, 1};
    assert_close(bars->width, 0.1, 1e-15);
    g_assert_cmpmem(bars->weights, bars->count * sizeof(double), expected, sizeof expected);
    g_assert_cmpint(bars->groups[5], ==, -1);
}

ADIT_TEST("/histogram/whole-numbers-have-a-bar-each", whole_numbers)
{
    g_autoptr(AditBars) bars = bars_of(NUMBERS "-1\n2\n2\n1\n", 20);
    static const double expected[] = {1, 0, 1, 2};
    assert_close(bars->origin, -1.5, 0);
    g_assert_cmpmem(bars->weights, bars->count * sizeof(double), expected, sizeof expected);
}

ADIT_TEST("/histogram/of-many-labels-the-most-frequent", most_frequent_labels)
{
    g_autoptr(AditBars) bars =
        bars_of("@relation r\n@attribute x {a,b,c}\n@data\na\nb\nb\nc\nc\nc\n", 2);
    g_assert_cmpuint(bars->count, ==, 2);
    g_assert_cmpstr(adit_labels_get(bars->labels, 0), ==, "c");
    assert_close(bars->weights[0], 3, 0);
    assert_close(bars->weights[1], 2, 0);
}

ADIT_TEST("/distributions/a-bar-selects-its-rows", bar_selects_its_rows)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditFigure) figure = test_view("distributions", weather, NULL);
    g_auto(AditHit) bar = test_click_on(figure, "outlook: sunny\nno: 3 of 5 rows");
    g_autofree char *rows = adit_selection_to_text(bar.rows);
    g_assert_cmpstr(rows, ==, "1-2,8");
    g_auto(AditHit) beside = test_click_on(figure, "windy\nClick");
    g_assert_cmpstr(beside.view_change, ==, "histogram attribute='windy'");
}

ADIT_TEST("/before-after/shows-both-sides", shows_both_sides)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("discretize method=mdl attributes=petallength", iris, NULL);
    g_autoptr(AditFigure) figure =
        test_view("before-after", adit_report_table(run->report, "output"), run);
    g_auto(AditHit) after = test_click_on(figure, "petallength: ≤ 2.45");
    g_assert_cmpuint(after.rows->count, ==, 50);
    g_auto(AditHit) before = test_click_on(figure, "petallength: 1.5 to under 2");
    g_assert_cmpuint(before.rows->count, ==, 27);
}
