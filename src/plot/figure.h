/* A picture that draws on any cairo surface and answers the pointer. It is built on any thread,
 * with all the heavy work, and then belongs to one thread, where drawing must take a few
 * milliseconds. Pointer positions refer to the last drawing. */
#pragma once

#include "plot/canvas.h"

typedef enum {
    ADIT_HOVER,
    ADIT_CLICK,
    ADIT_DRAG, /* after a hover that answered `draggable` */
    ADIT_DROP,
} AditGesture;

typedef struct {
    AditPoint at;
    AditGesture gesture;
} AditPointer;

/* A figure's answer. It owns its members, and any may be unset. */
typedef struct {
    char *text;       /* details, as plain text; the first line is a heading */
    AditRect outline; /* marks what the pointer is on */
    gboolean round;   /* the outline is a ring */
    gboolean draggable;
    /* The rest is acted on after a click, a drop or a lasso; work out `rows` only then. */
    AditSelection *rows;  /* become the shared selection */
    AditSelection *items; /* things other than rows of the data, such as rules; for the tab */
    char *scheme_change;  /* options for the run's scheme, such as "k=4"; it is run again */
    char *view_change;    /* options for this view, or another view's id and then its options */
} AditHit;

void adit_hit_clear(AditHit *hit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditHit, adit_hit_clear)

/* A closed polygon in the figure's pixels. */
typedef struct {
    const AditPoint *corners;
    guint count;
} AditOutline;

gboolean adit_outline_contains(AditOutline outline, AditPoint point);
AditRect adit_outline_bounds(AditOutline outline);

typedef struct {
    AditPoint at;    /* the point that stays put when zooming */
    double zoom;     /* 1 is none */
    AditPoint shift; /* in pixels */
    gboolean wheel;  /* it came from the wheel, so a list may scroll instead */
    gboolean reset;
} AditMove;

typedef struct AditFigure AditFigure;

/* Only `draw` is required. The others return whether they had an answer, or changed the view. */
typedef struct {
    gsize size; /* of the struct that begins with AditFigure */
    void (*clear)(AditFigure *figure);
    void (*draw)(AditFigure *figure, const AditCanvas *canvas, AditRect bounds);
    gboolean (*hit)(AditFigure *figure, AditPointer pointer, AditHit *hit);
    gboolean (*enclose)(AditFigure *figure, AditOutline outline, AditHit *hit);
    gboolean (*move)(AditFigure *figure, AditMove move);
    /* Takes over the zoom of a figure of the same class that it replaces. */
    void (*follow)(AditFigure *figure, const AditFigure *former);
} AditFigureClass;

struct AditFigure {
    const AditFigureClass *class;
    char *description; /* what it shows, in a sentence, for screen readers; owned */
    AditRect bounds;   /* of the last drawing */
};

/* A zeroed figure of the class's size. Takes @description. */
AditFigure *adit_figure_new(const AditFigureClass *class, char *description);

/* A figure that only says @text, which it takes: why there is nothing to draw. */
AditFigure *adit_message_figure(char *text);

void adit_figure_free(AditFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditFigure, adit_figure_free)

/* Draws clipped to @bounds, over paper that the caller has laid. */
void adit_figure_draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds);

gboolean adit_figure_hit(AditFigure *figure, AditPointer pointer, AditHit *hit);
gboolean adit_figure_enclose(AditFigure *figure, AditOutline outline, AditHit *hit);
gboolean adit_figure_move(AditFigure *figure, AditMove move);
void adit_figure_follow(AditFigure *figure, const AditFigure *former);
