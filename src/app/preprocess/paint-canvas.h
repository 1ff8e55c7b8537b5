/* The picture of a painting. It is drawn anew in the background after each change, with a run
 * fitted on the points as they then are. Each stroke is one step of the workspace's undo. */
#pragma once

#include "app/preprocess/brush.h"
#include "app/widgets/figure-view.h"
#include "workspace/workspace.h"

#define ADIT_TYPE_PAINT_CANVAS (adit_paint_canvas_get_type())
G_DECLARE_FINAL_TYPE(AditPaintCanvas, adit_paint_canvas, ADIT, PAINT_CANVAS, GtkWidget)

/* Takes up the workspace's table, which is a painting; with @fresh, fits the axes to it again. */
void adit_paint_canvas_load(AditPaintCanvas *self, AditWorkspace *workspace, gboolean fresh);

/* Lets go of the painting, when the workspace has other data. */
void adit_paint_canvas_unload(AditPaintCanvas *self);

/* The scheme and setup to rerun, or NULL. Its runs join the history as drafts. */
void adit_paint_canvas_follow(AditPaintCanvas *self, const AditRequest *request);

/* Its tool, radius and label may be changed at any time. */
AditBrush *adit_paint_canvas_brush(AditPaintCanvas *self);

AditFigureView *adit_paint_canvas_view(AditPaintCanvas *self);

/* Erases every point. */
void adit_paint_canvas_clear(AditPaintCanvas *self);
