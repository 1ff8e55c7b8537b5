/* The page on which data is painted: the tools and the canvas, or else the offer to begin. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_PAINT_PAGE (adit_paint_page_get_type())
G_DECLARE_FINAL_TYPE(AditPaintPage, adit_paint_page, ADIT, PAINT_PAGE, GtkWidget)

GtkWidget *adit_paint_page_new(AditWorkspace *workspace);

/* Whether strokes go straight into the open data: it was made here, and has no filters. */
gboolean adit_can_paint(AditWorkspace *workspace);

/* Replaces the data by a painting, which is empty or else starts from the points of @table. */
void adit_start_painting(AditWorkspace *workspace, const AditTable *table);
