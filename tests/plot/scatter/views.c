#include "plot/figures.h"
#include "support/tables.h"

#include "plot/layers/points/points.h"
#include "plot/views/common/best-axes.h"

static const char AWKWARD[] = "@relation t\n@attribute x numeric\n@attribute y numeric\n"
                              "@attribute day date yyyy-MM-dd\n@attribute kind {α,č}\n@data\n"
                              "1,10,2020-01-01,α\n2,?,2021-01-01,č\n-3,30,2022-01-01,α\n"
                              "400,40,2023-01-01,č\n";

static AditChart *scatter(const char *view, const AditTable *table, const AditRun *run)
{
    return (AditChart *)test_view(view, table, run);
}

ADIT_TEST("/scatter/a-lasso-selects-the-rows-inside", lasso_selects_rows_inside)
{
    /* Markers, and then a raster. */
    for (gsize rows = 300; rows <= 30000; rows *= 100) {
        g_autoptr(AditTable) table = test_generate((TestShape){rows, 2, 0, 3, .separation = 1});
        g_autoptr(AditChart) chart = scatter("scatter x=x0 y=x1", table, NULL);
        static const AditPoint corners[] = {{150, 100}, {500, 130}, {330, 220}, {420, 350}};
        const AditOutline outline = {corners, G_N_ELEMENTS(corners)};
        g_auto(AditHit) hit = {0};
        g_assert_true(adit_figure_enclose(&chart->figure, outline, &hit));
        g_assert_cmpuint(hit.rows->count, >, rows / 20);
        for (gsize row = 0; row < rows; row++) {
            const AditPoint at =
                adit_frame_map(&chart->frame, (AditPoint){adit_table_value(table, row, 0),
                                                          adit_table_value(table, row, 1)});
            g_assert_cmpint(adit_selection_has(hit.rows, row), ==,
                            adit_outline_contains(outline, at));
        }
    }
}

ADIT_TEST("/scatter/hover-names-the-row-and-its-values", hover_names_the_row)
{
    g_autoptr(AditTable) table = test_parse("t.arff", AWKWARD);
    g_autoptr(AditChart) chart =
        scatter("scatter x=day y=kind size=x label=y shape=kind", table, NULL);
    g_assert_cmpint(chart->axes[0].kind, ==, ADIT_AXIS_DATE);
    g_assert_cmpint(chart->axes[1].kind, ==, ADIT_AXIS_NOMINAL);
    g_auto(AditHit) hit = test_click_on(&chart->figure, "Row 4");
    assert_contains(hit.text, "day: 2023-01-01");
    assert_contains(hit.text, "kind: č");
    assert_contains(hit.text, "x: 400");
    g_assert_true(hit.rows->count == 1 && adit_selection_has(hit.rows, 3));
}

ADIT_TEST("/scatter/counts-hidden-rows", counts_hidden_rows)
{
    g_autoptr(AditTable) table = test_parse("t.arff", AWKWARD);
    g_autoptr(AditChart) chart = scatter("scatter x=x y=y log-x=true", table, NULL);
    assert_contains(chart->note, "1 row is hidden by a missing value");
    assert_contains(chart->note, "1 row is hidden, as a log axis");
    assert_close(chart->axes[0].low, 1, 0);
}

ADIT_TEST("/scatter/best-axes-finds-a-pair-that-only-works-together", best_axes_find_a_pair)
{
    g_autoptr(AditTable) noise = test_generate((TestShape){400, 6, 0, 1});
    g_autoptr(GString) text = g_string_new("a,b,c,d,e,f,class\n");
    for (gsize row = 0; row < noise->rows; row++) {
        int values[6];
        for (guint column = 0; column < 6; column++) {
            values[column] = (int)(100 * (adit_table_value(noise, row, column) -
                                          adit_table_value(noise, (row + 7) % 400, column)));
            g_string_append_printf(text, "%d,", values[column]);
        }
        g_string_append(text, (values[1] > 0) == (values[4] > 0) ? "same\n" : "other\n");
    }
    g_autoptr(AditTable) table = test_parse("t.csv", text->str);
    g_autoptr(GArray) pairs = adit_rank_axes(table, table, 6, test_job(), NULL);
    g_assert_cmpuint(pairs->len, ==, 15);
    g_assert_cmpuint(g_array_index(pairs, AditAxesScore, 0).x, ==, 1);
    g_assert_cmpuint(g_array_index(pairs, AditAxesScore, 0).y, ==, 4);
    g_autoptr(AditChart) chart = scatter("scatter", table, NULL);
    g_assert_cmpstr(chart->axes[1].title, ==, "e");
}

ADIT_TEST("/scatter/axes-stay-put-from-step-to-step", axes_stay_put)
{
    g_autoptr(AditTable) table = test_example("glass.arff");
    g_autoptr(AditRun) run = test_run("kmeans k=4 init=first", table, NULL);
    g_autoptr(AditChart) last = scatter("scatter", NULL, run);
    g_assert_cmpuint(adit_steps_count(run->steps), >, 3);
    for (gsize step = 0; step < 4; step++) {
        g_autoptr(AditRun) past = adit_run_at_step(run, step, test_job(), NULL);
        g_autoptr(AditChart) chart = scatter("scatter", NULL, past);
        for (int axis = 0; axis < 2; axis++) {
            g_assert_cmpstr(chart->axes[axis].title, ==, last->axes[axis].title);
            assert_close(chart->axes[axis].high, last->axes[axis].high, 0);
        }
    }
}

ADIT_TEST("/scatter/no-class-hides-under-another", no_class_hides)
{
    /* Two classes on the same points, one after the other. */
    g_autoptr(GString) text = g_string_new("x,y,class\n");
    for (int row = 0; row < 20000; row++)
        g_string_append_printf(text, "%d,%d,%s\n", row % 10, row / 10 % 10,
                               row < 10000 ? "a" : "b");
    g_autoptr(AditTable) table = test_parse("t.csv", text->str);
    g_autoptr(AditChart) chart = scatter("scatter x=x y=y", table, NULL);
    g_autoptr(TestImage) image = test_draw(&chart->figure, NULL);
    const AditPoint at = adit_frame_map(&chart->frame, (AditPoint){5, 5});
    const guint32 pixel = ((const guint32 *)(gconstpointer)cairo_image_surface_get_data(
        image))[(int)at.y * TEST_WIDTH + (int)at.x];
    const AditColour first = adit_colour(&(AditTheme){0}, adit_group_paint(0));
    const AditColour second = adit_colour(&(AditTheme){0}, adit_group_paint(1));
    /* Paper adds the same to every channel, so their differences tell the hue. */
    const double red_over_blue = (double)(pixel >> 16 & 255) - (pixel & 255);
    const double green_over_blue = (double)(pixel >> 8 & 255) - (pixel & 255);
    assert_close(red_over_blue / green_over_blue,
                 (first.red + second.red - first.blue - second.blue) /
                     (first.green + second.green - first.blue - second.blue),
                 0.1);
}

ADIT_TEST("/scatter/dense-layers-are-rasterised-in-vector-files", dense_layers_are_rasterised)
{
    for (gsize rows = 100; rows <= 100000; rows *= 1000) {
        g_autoptr(AditTable) table = test_generate((TestShape){rows, 2, 0, 3});
        g_autoptr(AditFigure) figure = test_view("scatter", table, NULL);
        g_autoptr(GBytes) svg = adit_export_bytes(figure, ADIT_SVG, (AditPage){400, 300, 12}, NULL);
        const gsize size = g_bytes_get_size(svg);
        g_assert_cmpint(g_strstr_len(g_bytes_get_data(svg, NULL), size, "<image") != NULL, ==,
                        rows > ADIT_MOST_MARKERS);
        g_assert_cmpuint(size, <, 1000000);
    }
}

ADIT_TEST("/matrix/a-click-enlarges-a-cell", click_enlarges_a_cell)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) matrix = test_view("matrix", iris, NULL);
    g_auto(AditHit) hit = test_click_on(matrix, "petalwidth against sepalwidth");
    g_autoptr(AditChart) chart = scatter(hit.view_change, iris, NULL);
    g_assert_cmpstr(chart->axes[0].title, ==, "sepalwidth");
    g_assert_cmpstr(chart->axes[1].title, ==, "petalwidth");
}

ADIT_TEST("/matrix/pans-to-the-last-of-200-attributes", pans_over_200_attributes)
{
    g_autoptr(AditTable) table = test_generate((TestShape){30, 200, 0, 3});
    g_autoptr(AditFigure) matrix = test_view("matrix attributes=1-last", table, NULL);
    adit_figure_move(matrix, (AditMove){{300, 200}, 1, {-1e6, -1e6}});
    cairo_surface_destroy(test_draw(matrix, NULL));
    g_auto(AditHit) hit = test_click_on(matrix, "x199 against x198");
    assert_contains(hit.view_change, "y='x199'");
}

ADIT_TEST("/scatter/a-hurried-drawing-moves-with-the-axes", hurried_drawing_moves)
{
    g_autoptr(GString) text = g_string_new("x,y\n0,0\n10,10\n");
    for (int row = 0; row < 2 * ADIT_MOST_MARKERS; row++)
        g_string_append(text, "4,7\n");
    g_autoptr(AditTable) table = test_parse("t.csv", text->str);
    g_autoptr(AditChart) chart = scatter("scatter x=x y=y", table, NULL);
    g_autoptr(TestImage) image = test_draw(&chart->figure, NULL);
    adit_figure_move(&chart->figure, (AditMove){{300, 200}, 1.7, {35, 20}});
    cairo_t *cr = cairo_create(image);
    g_auto(AditCanvas) canvas =
        adit_canvas_begin(cr, (AditTheme){.font_size = ADIT_USUAL_FONT_SIZE}, NULL, 1);
    canvas.hurried = TRUE;
    adit_figure_draw(&chart->figure, &canvas, chart->figure.bounds);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    const AditPoint heap = adit_frame_map(&chart->frame, (AditPoint){4, 7});
    const guint32 *pixels = (const guint32 *)(gconstpointer)cairo_image_surface_get_data(image);
    /* The points' blue has no red, and paper is full of it. */
    g_assert_cmpuint(pixels[(int)heap.y * TEST_WIDTH + (int)heap.x] >> 16 & 255, <, 128);
}
