/* The Visualize tab. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

/* @workspace has data. */
GtkWidget *adit_visualize_tab_new(AditWorkspace *workspace);
