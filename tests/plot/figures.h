/* Building and examining figures without a display. */
#pragma once

#include "plot/export.h"
#include "plot/view.h"
#include "support/harness.h"

enum {
    TEST_WIDTH = 640,
    TEST_HEIGHT = 440,
};

/* A picture of TEST_WIDTH × TEST_HEIGHT pixels. */
typedef cairo_surface_t TestImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestImage, cairo_surface_destroy)

/* Builds a view, such as "scatter x=height", and draws it once so that it answers the pointer.
 * One of @table and @run may be NULL. */
AditFigure *test_view(const char *view, const AditTable *table, const AditRun *run);

TestImage *test_draw(AditFigure *figure, const AditSelection *selection);

/* How many pixels have about the colour of @paint. */
guint test_count_pixels(TestImage *image, AditPaint paint);

/* Sweeps the pointer until the details contain @text, and then clicks there. */
AditHit test_click_on(AditFigure *figure, const char *text);
