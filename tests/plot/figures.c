#include "plot/figures.h"

#include <string.h>

AditFigure *test_view(const char *view, const AditTable *table, const AditRun *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) settings = adit_view_parse(view, &error);
    g_assert_no_error(error);
    const AditTable *output = run ? adit_report_table(run->report, "output") : NULL;
    const AditScene scene = {(AditTable *)(output ? output
                                           : run  ? run->data
                                                  : table),
                             (AditRun *)run};
    AditFigure *figure = adit_view_build(settings, &scene, test_job(), &error);
    g_assert_no_error(error);
    cairo_surface_destroy(test_draw(figure, NULL));
    return figure;
}

TestImage *test_draw(AditFigure *figure, const AditSelection *selection)
{
    TestImage *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, TEST_WIDTH, TEST_HEIGHT);
    cairo_t *cr = cairo_create(image);
    adit_draw_page(figure, cr,
                   (AditPage){TEST_WIDTH, TEST_HEIGHT, ADIT_USUAL_FONT_SIZE, 1, selection});
    g_assert_cmpstr(cairo_status_to_string(cairo_status(cr)), ==,
                    cairo_status_to_string(CAIRO_STATUS_SUCCESS));
    cairo_destroy(cr);
    cairo_surface_flush(image);
    return image;
}

guint test_count_pixels(TestImage *image, AditPaint paint)
{
    const AditColour wanted = adit_colour(&(AditTheme){0}, paint);
    const double tolerance = paint.kind == ADIT_PAINT_PAPER ? 0.01 : 0.35;
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    guint count = 0;
    for (int i = 0; i < TEST_WIDTH * TEST_HEIGHT; i++)
        count += fabs((pixels[i] >> 16 & 255) / 255.0 - wanted.red) +
                     fabs((pixels[i] >> 8 & 255) / 255.0 - wanted.green) +
                     fabs((pixels[i] & 255) / 255.0 - wanted.blue) <
                 tolerance;
    return count;
}

AditHit test_click_on(AditFigure *figure, const char *text)
{
    for (int y = 0; y < TEST_HEIGHT; y += 3) {
        for (int x = 0; x < TEST_WIDTH; x += 3) {
            g_auto(AditHit) hover = {0};
            if (!adit_figure_hit(figure, (AditPointer){{x, y}, ADIT_HOVER}, &hover) ||
                !hover.text || !strstr(hover.text, text))
                continue;
            AditHit click = {0};
            g_assert_true(adit_figure_hit(figure, (AditPointer){{x, y}, ADIT_CLICK}, &click));
            return click;
        }
    }
    g_error("Nothing in the figure mentions “%s”", text);
}
