/* The one palette. A figure names its paints when it is built, and a theme makes them colours when
 * it is drawn, so the same figure serves a light window, a dark one and a white page. */
#pragma once

#include <glib.h>

typedef struct {
    double red;
    double green;
    double blue;
    double alpha;
} AditColour;

typedef struct {
    gboolean dark;
    gboolean high_contrast;
    double font_size; /* in pixels; marks and lines grow with it */
} AditTheme;

#define ADIT_USUAL_FONT_SIZE 13.0

typedef enum {
    ADIT_PAINT_NONE,
    ADIT_PAINT_INK,       /* text and outlines */
    ADIT_PAINT_MUTED,     /* ticks, notes, noise and missing values */
    ADIT_PAINT_GRID,      /* the faintest lines */
    ADIT_PAINT_PAPER,     /* the background */
    ADIT_PAINT_GROUP,     /* `value` is the number of a class or cluster */
    ADIT_PAINT_RAMP,      /* `value` from 0 to 1, dark blue to yellow */
    ADIT_PAINT_SHADE,     /* `value` from 0 to 1, paper to deep blue */
    ADIT_PAINT_DIVERGING, /* `value` from -1 to 1, blue through paper to red */
    ADIT_PAINT_GREY,      /* `value` from 0 to 1, paper to ink */
} AditPaintKind;

typedef struct {
    AditPaintKind kind;
    float value; /* NAN, or a negative group, is muted */
    float alpha;
} AditPaint;

static inline AditPaint adit_paint(AditPaintKind kind, double value)
{
    return (AditPaint){kind, (float)value, 1};
}

#define ADIT_INK adit_paint(ADIT_PAINT_INK, 0)
#define ADIT_MUTED adit_paint(ADIT_PAINT_MUTED, 0)
#define ADIT_GRID adit_paint(ADIT_PAINT_GRID, 0)
#define ADIT_PAPER adit_paint(ADIT_PAINT_PAPER, 0)

static inline AditPaint adit_group_paint(double group)
{
    return adit_paint(ADIT_PAINT_GROUP, group);
}

static inline AditPaint adit_faded(AditPaint paint, double alpha)
{
    paint.alpha *= (float)alpha;
    return paint;
}

AditColour adit_colour(const AditTheme *theme, AditPaint paint);

/* Ink or paper, whichever reads better on @background. */
AditPaint adit_paint_on(const AditTheme *theme, AditPaint background);

typedef enum {
    ADIT_SHAPE_CIRCLE,
    ADIT_SHAPE_SQUARE,
    ADIT_SHAPE_TRIANGLE,
    ADIT_SHAPE_DIAMOND,
    ADIT_SHAPE_DOWN_TRIANGLE,
    ADIT_SHAPE_PLUS,
    ADIT_SHAPE_STAR,
    ADIT_SHAPE_CROSS, /* no group has it: noise, missing values and errors */
} AditShape;

/* The marker that backs a group's colour, for readers who cannot tell the colours apart. */
static inline AditShape adit_group_shape(double group)
{
    return group >= 0 ? (AditShape)((guint)group % ADIT_SHAPE_CROSS) : ADIT_SHAPE_CROSS;
}
