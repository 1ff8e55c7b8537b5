/* The Associate tab. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

/* @workspace has data. */
GtkWidget *adit_associate_tab_new(AditWorkspace *workspace);
