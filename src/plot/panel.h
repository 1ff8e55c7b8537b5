/* Several figures in a grid, under one legend. If they do not all fit, the wheel scrolls; on an
 * exported page they shrink. */
#pragma once

#include "plot/legend.h"

typedef struct {
    AditFigure figure;
    AditLegend *legend;
    char *note;         /* owned */
    guint columns;      /* 0 chooses the number that makes the cells largest */
    double aspect;      /* the best width of a cell over its height */
    double least_width; /* of a cell, in pixels at the usual font size */
    gboolean linked;    /* the cells are charts whose x axes zoom and pan together */
    /* The rest is for reading only. */
    GPtrArray *cells;
    AditFigure *held;
    AditRect area;
    double scroll;
    double overflow;
    guint marked;     /* 1 + the cell that is pointed out, or 0 */
    gboolean to_mark; /* the next drawing scrolls to it */
} AditPanel;

/* Takes @description. */
AditPanel *adit_panel_new(char *description);

static inline void adit_panel_free(AditPanel *panel)
{
    adit_figure_free(&panel->figure);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPanel, adit_panel_free)

static inline AditFigure *adit_panel_finish(AditPanel **panel)
{
    return (AditFigure *)g_steal_pointer(panel);
}

/* Takes @cell. If it is NULL, because building it failed, returns FALSE. */
gboolean adit_panel_add(AditPanel *panel, AditFigure *cell);

/* If @figure is a panel, scrolls to a cell and, in the window, shades it. */
void adit_panel_point_out(AditFigure *figure, guint cell);

/* The height that the last drawing left out, if @figure is a panel; else 0. */
double adit_panel_overflow(const AditFigure *figure);
