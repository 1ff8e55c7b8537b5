#include "engine/generate/painting.h"
#include "plot/figures.h"
#include "plot/views/distribution/painting-chart.h"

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

ADIT_TEST("/painting/the-canvas-stays-put-until-a-point-falls-outside", canvas_stays_put)
{
    g_autoptr(AditTable) empty = adit_painting_new(NULL);
    g_autoptr(GArray) dabs = adit_painting_dabs(empty);
    g_array_append_vals(dabs, (const AditDab[]){{10, 20, 0}, {30, 400, 1}, {NAN, 40, 1}}, 3);
    g_autoptr(AditTable) painted = adit_painting_with(empty, dabs, NULL);
    const AditExtent first = adit_painting_extent(empty, (AditExtent){0});
    const AditExtent later = adit_painting_extent(painted, first);
    g_assert_cmpfloat(later.low.x, ==, first.low.x);
    g_assert_cmpfloat(later.high.x, ==, first.high.x);
    g_assert_cmpfloat(later.high.y, ==, 400);
    const AditExtent fitted = adit_painting_extent(painted, (AditExtent){0});
    g_assert_true(fitted.low.x < 10 && fitted.high.x > 30 && fitted.high.x < 40);
}

ADIT_TEST("/painting/clusters-take-the-place-of-the-painted-colours", painting_shows_clusters)
{
    g_autoptr(AditTable) empty = adit_painting_new(NULL);
    g_autoptr(GArray) dabs = adit_painting_dabs(empty);
    for (int i = 0; i < 20; i++)
        g_array_append_vals(dabs, &(AditDab){i % 2 ? 10 + i : 110 + i, i % 2 ? 10 + i : 70 + i, 0},
                            1);
    g_autoptr(AditTable) painted = adit_painting_with(empty, dabs, NULL);
    g_autoptr(AditRun) run = test_run("kmeans k=2", painted, NULL);
    const AditExtent extent = adit_painting_extent(empty, (AditExtent){0});
    g_autoptr(AditFigure) plain =
        adit_painting_chart(painted, extent, NULL, NULL, test_job(), NULL);
    g_autoptr(AditFigure) clustered =
        adit_painting_chart(painted, extent, run, NULL, test_job(), NULL);
    g_autoptr(TestImage) before = test_draw(plain, NULL);
    g_autoptr(TestImage) after = test_draw(clustered, NULL);
    g_assert_cmpuint(test_count_pixels(before, adit_group_paint(1)), ==, 0);
    g_assert_cmpuint(test_count_pixels(after, adit_group_paint(1)), >, 100);
}
