/* What a figure draws on: cairo, a theme, the shared selection, and text. */
#pragma once

#include "engine/table/selection.h"
#include "plot/paint.h"

#include <pango/pangocairo.h>

typedef struct {
    double x;
    double y;
} AditPoint;

typedef struct {
    double x;
    double y;
    double width;
    double height;
} AditRect;

typedef struct {
    cairo_t *cr;
    AditTheme theme;
    const AditSelection *selection; /* NULL or empty: nothing is dimmed */
    double pixel_ratio;             /* device pixels to a unit, for layers that draw a raster */
    PangoLayout *layout;
    gboolean interactive; /* there is a pointer, so handles to drag are worth drawing */
    gboolean hurried;     /* in mid-gesture, when a costly layer may stretch its last image */
} AditCanvas;

typedef struct {
    AditPaint paint;  /* none is ink */
    double size;      /* relative to the theme's; 0 is 1 */
    double align_x;   /* 0: the point is the text's left edge, 0.5 its middle, 1 its right edge */
    double align_y;   /* likewise from the top */
    double max_width; /* longer text is cut with an ellipsis; 0 is no limit */
    int lines;        /* wrap to this many lines first; 0 is 1 */
    double angle;     /* in radians, clockwise */
    gboolean bold;
    gboolean halo; /* an edge of paper, for text over marks */
} AditTextStyle;

/* Rows that are not selected fade to this. */
#define ADIT_UNSELECTED_ALPHA 0.22

AditCanvas adit_canvas_begin(cairo_t *cr, AditTheme theme, const AditSelection *selection,
                             double pixel_ratio);
void adit_canvas_end(AditCanvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditCanvas, adit_canvas_end)

/* A length that is @pixels at the usual font size. */
static inline double adit_scaled(const AditCanvas *canvas, double pixels)
{
    return pixels * canvas->theme.font_size / ADIT_USUAL_FONT_SIZE;
}

void adit_set_paint(const AditCanvas *canvas, AditPaint paint);

/* Fills and strokes the current path, then clears it. Either paint may be none. */
void adit_finish_path(const AditCanvas *canvas, AditPaint fill, AditPaint stroke, double width);

void adit_draw_line(const AditCanvas *canvas, AditPoint from, AditPoint to, AditPaint paint,
                    double width);

/* These add to the current path. Every shape has about the area of the circle. */
void adit_path_shape(const AditCanvas *canvas, AditShape shape, AditPoint centre, double radius);
void adit_path_rounded(const AditCanvas *canvas, AditRect rect, double radius);

/* Text is always plain, never markup. Measuring gives the box, before any rotation, of the text
 * drawn at @at. */
AditRect adit_measure_text(const AditCanvas *canvas, const char *text, AditPoint at,
                           AditTextStyle style);
AditRect adit_draw_text(const AditCanvas *canvas, const char *text, AditPoint at,
                        AditTextStyle style);

static inline double adit_text_width(const AditCanvas *canvas, const char *text,
                                     AditTextStyle style)
{
    return adit_measure_text(canvas, text, (AditPoint){0, 0}, style).width;
}

static inline gboolean adit_rect_contains(AditRect rect, AditPoint point)
{
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y &&
           point.y <= rect.y + rect.height;
}

static inline gboolean adit_rects_overlap(AditRect a, AditRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline AditRect adit_rect_inset(AditRect rect, double margin)
{
    return (AditRect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                      rect.height - 2 * margin};
}

static inline AditPoint adit_rect_centre(AditRect rect)
{
    return (AditPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

/* Keeps labels apart: adds @box to the AditRect array @taken if it lies within @bounds and overlaps
 * none there, and says whether it did. */
gboolean adit_claim_room(GArray *taken, AditRect bounds, AditRect box);

/* Draws a bold @title at the top and a muted @note at the bottom, either of which may be NULL, and
 * returns what is left of @bounds. */
AditRect adit_draw_captions(const AditCanvas *canvas, AditRect bounds, const char *title,
                            const char *note);
