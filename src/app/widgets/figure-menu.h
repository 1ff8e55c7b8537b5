/* The "figure." actions of a figure view: what dragging does, resetting, copying and saving. */
#pragma once

#include "app/widgets/figure-view.h"

typedef enum {
    ADIT_TOOL_LASSO,
    ADIT_TOOL_RECTANGLE,
    ADIT_TOOL_PAN,
} AditDragTool;

GActionGroup *adit_figure_actions_new(AditFigureView *view);
AditDragTool adit_figure_actions_tool(GActionGroup *actions);

/* The menu of those actions; not owned by the caller. */
GMenuModel *adit_figure_menu(void);

/* A button with the menu, after buttons for the tools if @with_tools. */
GtkWidget *adit_figure_controls_new(GActionGroup *actions, gboolean with_tools);
