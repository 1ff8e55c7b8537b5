#include "plot/figures.h"

#include "plot/layers/marks.h"
#include "plot/panel.h"

#include <string.h>

static void assert_ticks(AditAxisKind kind, double low, double high, const char *expected)
{
    const AditAxis axis = {.kind = kind, .low = low, .high = high};
    AditScale scale = adit_scale_at_rest(&axis);
    scale.to = 400;
    g_autoptr(GArray) ticks = adit_axis_ticks(&axis, &scale, 80);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (guint i = 0; i < ticks->len; i++)
        g_string_append_printf(texts, "%s%s", i ? " " : "", g_array_index(ticks, AditTick, i).text);
    g_assert_cmpstr(texts->str, ==, expected);
}

ADIT_TEST("/axis/round-ticks", round_ticks)
{
    assert_ticks(ADIT_AXIS_LINEAR, 4.3, 7.9, "5 6 7");
    assert_ticks(ADIT_AXIS_LINEAR, -0.25, 0.45, "-0.2 0.0 0.2 0.4");
    assert_ticks(ADIT_AXIS_LINEAR, 0, 4.5e-9, "0 1e-9 2e-9 3e-9 4e-9");
    assert_ticks(ADIT_AXIS_LINEAR, 1e12, 3e12, "1.0e12 1.5e12 2.0e12 2.5e12 3.0e12");
    assert_ticks(ADIT_AXIS_LINEAR, 1e9, 1e9 + 2.6, "1000000000 1000000001 1000000002");
    assert_ticks(ADIT_AXIS_WHOLE, 1, 3, "1 2 3");
    assert_ticks(ADIT_AXIS_PERCENT, 0, 0.9, "0% 20% 40% 60% 80%");
    assert_ticks(ADIT_AXIS_LOG, 0.1, 1000, "0.1 1 10 100 1000");
    assert_ticks(ADIT_AXIS_DATE, 0, 3.5 * 365 * 86400e3, "1970 1971 1972 1973");
}

ADIT_TEST("/chart/zoom-keeps-the-point-under-the-pointer", zoom_keeps_the_point)
{
    g_autoptr(AditChart) chart =
        adit_chart_new((AditAxis){.high = 10}, (AditAxis){.high = 5}, NULL);
    cairo_surface_destroy(test_draw(&chart->figure, NULL));
    const AditPoint pointer = {200, 150};
    const AditPoint before = adit_frame_unmap(&chart->frame, pointer);
    adit_figure_move(&chart->figure, (AditMove){pointer, 4});
    assert_close(adit_frame_unmap(&chart->frame, pointer).x, before.x, 1e-12);
    assert_close(adit_frame_unmap(&chart->frame, pointer).y, before.y, 1e-12);
    assert_close(chart->frame.x.high - chart->frame.x.low, 2.5, 1e-12);
    adit_figure_move(&chart->figure, (AditMove){.reset = TRUE});
    cairo_surface_destroy(test_draw(&chart->figure, NULL));
    assert_close(chart->frame.x.high, 10, 0);
}

ADIT_TEST("/chart/a-bar-selects-its-rows-and-shows-the-selected-share", bar_selects_its_rows)
{
    g_autoptr(AditTable) table =
        test_parse("t.arff", "@relation t\n@attribute x numeric\n@data\n1\n2\n3\n4\n5\n");
    g_autoptr(AditChart) chart = adit_chart_new((AditAxis){.high = 2}, (AditAxis){.high = 4}, NULL);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    static const gint32 groups[] = {0, 0, -1, 0, 0};
    adit_marks_set_groups(marks, table, g_memdup2(groups, sizeof groups), 1);
    adit_marks_add_rect(marks, (AditPoint){0, 0}, (AditPoint){1, 4},
                        (AditMark){adit_group_paint(1), .details = "the bar", .group = 1,
                                   .selected = ADIT_FILL_UPWARDS});
    g_autoptr(TestImage) whole = test_draw(&chart->figure, NULL);
    g_auto(AditHit) hit = test_click_on(&chart->figure, "the bar");
    g_autofree char *rows = adit_selection_to_text(hit.rows);
    g_assert_cmpstr(rows, ==, "1-2,4-5");

    g_autoptr(AditSelection) one = adit_selection_parse("2-3", 5, NULL);
    g_autoptr(TestImage) part = test_draw(&chart->figure, one);
    assert_close((double)test_count_pixels(part, adit_group_paint(1)) /
                     test_count_pixels(whole, adit_group_paint(1)),
                 0.25, 0.01);
}

ADIT_TEST("/chart/exports-three-formats", exports_three_formats)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) figure = test_view("scatter", iris, NULL);
    static const char *const signatures[] = {"\x89PNG", "<?xml", "%PDF"};
    for (AditImageFormat format = ADIT_PNG; format <= ADIT_PDF; format++) {
        g_autoptr(GBytes) bytes = adit_export_bytes(figure, format, (AditPage){400, 300, 12}, NULL);
        g_assert_cmpmem(g_bytes_get_data(bytes, NULL), 4, signatures[format], 4);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_export_bytes(figure, ADIT_PNG, (AditPage){1e6, 300, 12}, &error));
    assert_contains(error->message, "8000");
}

ADIT_TEST("/legend/an-entry-selects-its-group", entry_selects_its_group)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) figure = test_view("scatter", iris, NULL);
    g_auto(AditHit) hit = test_click_on(figure, "Iris-versicolor\nClick");
    g_autofree char *rows = adit_selection_to_text(hit.rows);
    g_assert_cmpstr(rows, ==, "51-100");
}

ADIT_TEST("/panel/a-page-has-every-cell", page_has_every_cell)
{
    g_autoptr(AditPanel) panel = adit_panel_new(g_strdup("Many cells"));
    for (int i = 0; i < 60; i++)
        adit_panel_add(panel, adit_message_figure(g_strdup("Cell")));
    g_autoptr(TestImage) image = test_draw(&panel->figure, NULL);
    for (guint i = 0; i < panel->cells->len; i++) {
        const AditRect cell = ((AditFigure *)panel->cells->pdata[i])->bounds;
        g_assert_cmpfloat(MIN(cell.width, cell.height), >, 40);
        g_assert_cmpfloat(cell.x + cell.width, <=, TEST_WIDTH);
        g_assert_cmpfloat(cell.y + cell.height, <=, TEST_HEIGHT);
    }
}
