#include "plot/figures.h"
#include "support/tables.h"

#include <string.h>

static const char *const TWO_GROUPS =
    "name,x,y\nant,0,0\nbee,1,0.5\ncat,0.5,2\ndog,10,9\neel,12,10\n";

static AditPoint find(AditFigure *figure, const char *text)
{
    for (int y = 0; y < TEST_HEIGHT; y += 3) {
        for (int x = 0; x < TEST_WIDTH; x += 3) {
            g_auto(AditHit) hover = {0};
            if (adit_figure_hit(figure, (AditPointer){{x, y}, ADIT_HOVER}, &hover) && hover.text &&
                strstr(hover.text, text))
                return (AditPoint){x, y};
        }
    }
    g_error("Nothing in the figure mentions “%s”", text);
}

/* Drags what mentions @text to @to, and runs the scheme as the drop asks. */
static AditRun *drag(AditFigure *figure, const AditRun *run, const char *text, AditPoint to)
{
    g_auto(AditHit) moved = {0};
    g_auto(AditHit) dropped = {0};
    find(figure, text);
    g_assert_true(adit_figure_hit(figure, (AditPointer){to, ADIT_DRAG}, &moved));
    cairo_surface_destroy(test_draw(figure, NULL));
    g_assert_true(adit_figure_hit(figure, (AditPointer){to, ADIT_DROP}, &dropped));
    g_autofree char *before = adit_settings_to_text(run->request.settings);
    g_autofree char *after = g_strjoin(" ", before, dropped.scheme_change, NULL);
    return test_run(after, run->data, NULL);
}

static void assert_selects(AditFigure *figure, const char *text, const char *expected)
{
    g_auto(AditHit) hit = test_click_on(figure, text);
    g_autofree char *rows = adit_selection_to_text(hit.rows);
    g_assert_cmpstr(rows, ==, expected);
}

ADIT_TEST("/dendrogram/selects-and-cuts", selects_and_cuts)
{
    g_autoptr(AditTable) table = test_parse("two.csv", TWO_GROUPS);
    g_autoptr(AditRun) run = test_run("agglomerative k=2", table, NULL);
    g_autoptr(AditFigure) figure = test_view("dendrogram", NULL, run);
    g_autoptr(TestImage) image = test_draw(figure, NULL);
    g_assert_cmpuint(test_count_pixels(image, adit_group_paint(0)), >, 200);
    g_assert_cmpuint(test_count_pixels(image, adit_group_paint(1)), >, 200);
    assert_selects(figure, "3 rows", "1-3");
    assert_selects(figure, "2 rows\nDistance: 0.19", "4-5");
    g_autoptr(AditRun) low = drag(figure, run, "Drag to cut", (AditPoint){0, 200});
    g_autoptr(AditRun) high = drag(figure, run, "Drag to cut", (AditPoint){TEST_WIDTH, 200});
    assert_close(test_number(low, "clusters"), 5, 0);
    assert_close(test_number(high, "clusters"), 1, 0);
}

static gsize rows_at(AditFigure *figure, AditPoint at)
{
    g_auto(AditHit) hit = {0};
    g_assert_true(adit_figure_hit(figure, (AditPointer){at, ADIT_CLICK}, &hit));
    return adit_selection_count(hit.rows);
}

ADIT_TEST("/dendrogram/collapses-until-zoomed", collapses_until_zoomed)
{
    const AditPoint margin = {20, 200};
    g_autoptr(AditTable) table = test_generate((TestShape){3000, 2, 0, 3});
    g_autoptr(AditRun) run = test_run("agglomerative", table, "index-rows=50");
    g_autoptr(AditFigure) figure = test_view("dendrogram", NULL, run);
    g_assert_cmpuint(rows_at(figure, margin), >, 10);
    adit_figure_move(figure, (AditMove){{300, 200}, 100});
    cairo_surface_destroy(test_draw(figure, NULL));
    g_assert_cmpuint(rows_at(figure, margin), ==, 1);
}

/* The nearest rows of the two groups are (0.5, 2) and (10, 9). */
ADIT_TEST("/spanning-tree/shows-the-cut-edge", shows_the_cut_edge)
{
    g_autoptr(AditTable) table = test_parse("two.csv", TWO_GROUPS);
    g_autoptr(AditRun) run = test_run("mst-divisive k=2 normalize=false", table, NULL);
    g_autoptr(AditFigure) figure = test_view("scatter", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Cut edge");
    assert_contains(hit.text, "11.8");
}

ADIT_TEST("/k-distance/drags-the-radius", drags_the_radius)
{
    g_autoptr(AditTable) table = test_parse("two.csv", TWO_GROUPS);
    g_autoptr(AditRun) run = test_run("dbscan normalize=false min-rows=2 radius=1.2", table, NULL);
    g_autoptr(AditFigure) figure = test_view("k-distance", NULL, run);
    g_autoptr(AditRun) wider = drag(figure, run, "Drag to change", (AditPoint){300, 0});
    assert_values(run, "sizes", 0, 2);
    assert_values(wider, "sizes", 0, 3, 2);
}

ADIT_TEST("/concepts/select-their-rows", select_their_rows)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditRun) run = test_run("cobweb", weather, NULL);
    g_autoptr(AditFigure) figure = test_view("concepts", NULL, run);
    assert_selects(figure, "humidity: normal 100%", "5-7,9-10,13");
    find(figure, "Category utility of its 2 parts: 0.3019");
}

static void assert_centre_follows(const char *view)
{
    g_autoptr(AditTable) table = test_parse(
        "odd.csv", "name,\"a;b\",\"c:d, e\"\nant,0,0\nbee,1,0.5\ncat,0.5,2\ndog,10,9\neel,12,10\n");
    g_autoptr(AditRun) run = test_run("kmeans k=2 init=first", table, NULL);
    g_autoptr(AditFigure) figure = test_view(view, NULL, run);
    const AditFrame *frame = &((AditChart *)figure)->frame;
    const AditPoint middle = adit_rect_centre(frame->area);
    g_autoptr(AditRun) moved = drag(figure, run, "Centre of cluster 2", middle);
    g_autoptr(AditRun) start = adit_run_at_step(moved, 0, test_job(), NULL);
    g_autoptr(AditFigure) started = test_view(view, NULL, start);
    g_auto(AditHit) hit = {0};
    g_assert_true(adit_figure_hit(started, (AditPointer){middle, ADIT_HOVER}, &hit));
    assert_contains(hit.text, "Centre of cluster 2");
    g_autoptr(AditRun) fewer = drag(figure, run, "Centre of cluster 1", (AditPoint){1, 1});
    assert_values(fewer, "sizes", 0, 5);
}

ADIT_TEST("/centres/continue-from-a-drop", continue_from_a_drop)
{
    assert_centre_follows("scatter x='a;b' y='c:d, e'");
    assert_centre_follows("scatter axes=pca");
}

/* Two centres among a rectangle's corners settle on its short sides or on its long ones. */
ADIT_TEST("/optima/a-click-loads-one", a_click_loads_one)
{
    g_autoptr(AditTable) table = test_parse("corners.csv", "x,y\n0,0\n0,2\n3,0\n3,2\n");
    g_autoptr(AditRun) run = test_run("kmeans k=2 init=random normalize=false", table, NULL);
    g_autoptr(AditFigure) figure = test_view("optima", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Click to load");
    g_autofree char *scheme =
        g_strconcat("kmeans k=2 init=random normalize=false ", hit.scheme_change, NULL);
    g_autoptr(AditRun) other = test_run(scheme, table, NULL);
    assert_close(test_number(run, "sse"), 4, 1e-12);
    assert_close(test_number(other, "sse"), 9, 1e-12);
    g_autoptr(AditFigure) again = test_view("optima", NULL, other);
    g_auto(AditHit) back = test_click_on(again, "Click to load");
    g_assert_nonnull(back.scheme_change);
}
