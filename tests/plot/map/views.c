#include "plot/figures.h"

#include "engine/cluster/map/map-model.h"
#include "plot/panel.h"

static AditRun *map_of(const char *scheme, const char *example)
{
    g_autoptr(AditTable) table = test_example(example);
    return test_run(scheme, table, NULL);
}

static AditHit click_unit(AditFigure *figure, AditGrid grid, guint unit)
{
    const AditPoint centre = {adit_grid_x(grid, unit) + 0.3, adit_grid_y(grid, unit) - 0.3};
    AditHit hit = {0};
    g_assert_true(adit_figure_hit(
        figure, (AditPointer){adit_frame_map(&((AditChart *)figure)->frame, centre), ADIT_CLICK},
        &hit));
    return hit;
}

ADIT_TEST("/map/a-unit-selects-its-rows", unit_selects_its_rows)
{
    static const char *const schemes[] = {"som", "som grid=rectangular", "som width=20 height=1"};
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = map_of(schemes[i], "iris.arff");
        const AditMapModel *map = adit_as_map_model(run->model);
        g_autoptr(AditFigure) figure = test_view("map", NULL, run);
        for (guint unit = 0; unit < adit_grid_units(map->grid); unit++) {
            g_auto(AditHit) hit = click_unit(figure, map->grid, unit);
            for (guint32 row = 0; row < 150; row++)
                g_assert_cmpint(adit_selection_has(hit.rows, row), ==,
                                map->row_units[row] == (gint32)unit);
        }
        static const AditPoint all[] = {
            {0, 0}, {TEST_WIDTH, 0}, {TEST_WIDTH, TEST_HEIGHT}, {0, TEST_HEIGHT}};
        g_auto(AditHit) lasso = {0};
        g_assert_true(adit_figure_enclose(figure, (AditOutline){all, 4}, &lasso));
        g_assert_cmpuint(lasso.rows->count, ==, 150);
    }
}

ADIT_TEST("/map/hits-and-pies-follow-the-selection", discs_follow_the_selection)
{
    g_autoptr(AditRun) run = map_of("som", "iris.arff");
    g_autoptr(AditSelection) setosa = adit_selection_of_range(run->data, 4, 0, 0);
    g_autoptr(AditFigure) pies = test_view("map rows=classes", NULL, run);
    g_autoptr(TestImage) whole = test_draw(pies, NULL);
    g_autoptr(TestImage) selected = test_draw(pies, setosa);
    /* The three classes are as large, and so are their slices together. */
    const double area = test_count_pixels(whole, adit_group_paint(0));
    assert_close(test_count_pixels(whole, adit_group_paint(1)), area, 0.12 * area);
    assert_close(test_count_pixels(selected, adit_group_paint(0)), area, 0.1 * area);
    g_assert_cmpuint(test_count_pixels(selected, adit_group_paint(1)), <, 200);

    g_autoptr(AditFigure) hits = test_view("map", NULL, run);
    g_autoptr(TestImage) discs = test_draw(hits, setosa);
    g_assert_cmpuint(test_count_pixels(discs, adit_group_paint(run->model->clusters[0])), >, 2000);
    g_assert_cmpuint(test_count_pixels(discs, adit_group_paint(run->model->clusters[149])), <, 200);
}

ADIT_TEST("/map/a-cell-names-its-countries", cell_names_countries)
{
    g_autoptr(AditRun) run = map_of("som", "countries.csv");
    g_autoptr(AditFigure) figure = test_view("map-labels", NULL, run);
    g_auto(AditHit) cell = test_click_on(figure, "Afghanistan");
    g_assert_true(adit_selection_has(cell.rows, 0));
    assert_contains(cell.text, "Africa: ");
}

ADIT_TEST("/map/a-plane-for-each-attribute-and-label", planes)
{
    g_autoptr(AditRun) run = map_of("som", "weather.numeric.arff");
    g_autoptr(AditFigure) figure = test_view("map-planes", NULL, run);
    /* Three outlooks, two numbers, and one for windy. */
    g_assert_cmpuint(((AditPanel *)figure)->cells->len, ==, 6);
    g_autoptr(TestImage) image = test_draw(figure, NULL);
    g_assert_cmpuint(test_count_pixels(image, adit_paint(ADIT_PAINT_RAMP, 0)), >, 1000);
    g_assert_cmpuint(test_count_pixels(image, adit_paint(ADIT_PAINT_RAMP, 1)), >, 1000);
}

ADIT_TEST("/map/the-net-lies-over-the-scatter", net_over_the_scatter)
{
    g_autoptr(AditRun) run = map_of("som", "iris.arff");
    g_autoptr(AditFigure) bare = test_view("scatter axes=pca overlays=none", NULL, run);
    g_autoptr(AditFigure) netted = test_view("scatter axes=pca overlays=net", NULL, run);
    g_autoptr(TestImage) without = test_draw(bare, NULL);
    g_autoptr(TestImage) with = test_draw(netted, NULL);
    g_assert_cmpuint(test_count_pixels(with, ADIT_PAPER) + 3000, <,
                     test_count_pixels(without, ADIT_PAPER));
}
