/* The one widget that hosts a figure: hover, selection, zoom and pan, by pointer and by keyboard.
 * It shows and sets the window's shared selection, and emits
 *   "answered" (const AditHit *)   after a click, a drop or a lasso that the figure answered. */
#pragma once

#include "plot/figure.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_FIGURE_VIEW (adit_figure_view_get_type())
G_DECLARE_FINAL_TYPE(AditFigureView, adit_figure_view, ADIT, FIGURE_VIEW, GtkWidget)

GtkWidget *adit_figure_view_new(void);

/* Takes @figure, which may be NULL, and keeps the zoom if it shows the same ranges. */
void adit_figure_view_set(AditFigureView *self, AditFigure *figure);
AditFigure *adit_figure_view_get(AditFigureView *self);

/* Call it after changing the figure, or drawing it elsewhere. */
void adit_figure_view_redraw(AditFigureView *self);

/* A button with the view's menu: what dragging does, Reset, Copy and Save. */
GtkWidget *adit_figure_view_new_menu_button(AditFigureView *self);

/* That button, after one for each tool and one that resets the zoom. */
GtkWidget *adit_figure_view_new_tools(AditFigureView *self);
