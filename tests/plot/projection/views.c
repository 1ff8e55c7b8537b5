/* The figures on iris are scikit-learn's. */
#include "plot/figures.h"

#include "plot/panel.h"

static AditFigure *view_on_iris(const char *scheme, const char *view)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run(scheme, iris, NULL);
    return test_view(view, NULL, run);
}

ADIT_TEST("/scree/picks-the-number-of-components", scree_picks_components)
{
    g_autoptr(AditFigure) figure = view_on_iris("pca", "scree");
    g_auto(AditHit) click = test_click_on(figure, "PC3: 3.7%");
    assert_contains(click.text, "3 components keep 99.5%");
    g_assert_cmpstr(click.scheme_change, ==, "components=3");

    const AditFrame *frame = &((AditChart *)figure)->frame;
    g_auto(AditHit) line = {0};
    g_auto(AditHit) drop = {0};
    adit_figure_hit(figure, (AditPointer){adit_frame_map(frame, (AditPoint){2.5, 0.5})}, &line);
    g_assert_true(line.draggable);
    adit_figure_hit(figure, (AditPointer){adit_frame_map(frame, (AditPoint){1.6, 0.5}), ADIT_DROP},
                    &drop);
    g_assert_cmpstr(drop.scheme_change, ==, "components=1");
}

ADIT_TEST("/loadings/iris", loadings_of_iris)
{
    g_autoptr(AditFigure) figure = view_on_iris("pca standardize=false components=2", "loadings");
    g_auto(AditHit) hit = test_click_on(figure, "sepalwidth · PC2");
    assert_contains(hit.text, "Loading: 0.73");
}

ADIT_TEST("/biplot/iris", biplot_of_iris)
{
    g_autoptr(AditFigure) figure = view_on_iris("pca standardize=false components=2", "biplot");
    g_auto(AditHit) arrow = test_click_on(figure, "petallength\nLoading");
    assert_contains(arrow.text, "PC1: 0.857\nLoading on PC2: -0.176");
    const AditChart *chart = (const AditChart *)figure;
    assert_contains(chart->axes[0].title, "92.5%");
    const AditPoint origin = adit_frame_map(&chart->frame, (AditPoint){0, 0});
    const AditPoint unit = adit_frame_map(&chart->frame, (AditPoint){1, 1});
    assert_close(unit.x - origin.x, origin.y - unit.y, 1e-9);
}

ADIT_TEST("/sources/zoom-together", sources_zoom_together)
{
    g_autoptr(AditFigure) figure = view_on_iris("ica components=2", "sources");
    AditChart *const *charts = (AditChart *const *)((AditPanel *)figure)->cells->pdata;
    g_assert_cmpstr(charts[0]->title, ==, "Mixed: sepallength");
    g_assert_cmpstr(charts[3]->title, ==, "Source: IC2");
    adit_figure_move(figure, (AditMove){adit_rect_centre(charts[0]->frame.area), 2});
    cairo_surface_destroy(test_draw(figure, NULL));
    assert_close(charts[3]->frame.x.high - charts[3]->frame.x.low, 149 / 2.0, 1e-9);
    g_auto(AditHit) hit = test_click_on(figure, "Row 71\n5.9");
    g_assert_true(adit_selection_has(hit.rows, 70));
}

ADIT_TEST("/nmf/parts-and-top-words-show-planted-topics", planted_topics)
{
    /* Even rows use the first 40 words and odd rows the others, the first of each most. */
    g_autoptr(GString) text = g_string_new("w0");
    for (int word = 1; word < 80; word++)
        g_string_append_printf(text, ",w%d", word);
    for (int row = 0; row < 10; row++)
        for (int word = 0; word < 80; word++)
            g_string_append_printf(text, "%c%d", word ? ',' : '\n',
                                   word / 40 == row % 2 ? (row + 1) * (40 - word % 40) : 0);
    g_autoptr(AditTable) table = test_parse("t.csv", text->str);
    g_autoptr(AditRun) run = test_run("nmf components=2", table, NULL);
    g_autoptr(AditFigure) words = test_view("top-words words=3", NULL, run);
    AditChart *const *charts = (AditChart *const *)((AditPanel *)words)->cells->pdata;
    g_assert_cmpstr(adit_labels_get(charts[0]->axes[1].labels, 0), ==, "w40");
    g_assert_cmpstr(adit_labels_get(charts[1]->axes[1].labels, 2), ==, "w2");
    g_autoptr(AditFigure) parts = test_view("parts", NULL, run);
    g_auto(AditHit) hit = test_click_on(parts, "w0 · Part2");
    /* 40 over the length of 1 … 40. */
    assert_contains(hit.text, "Weight: 0.269");
}
