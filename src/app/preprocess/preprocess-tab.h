/* The Preprocess tab. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

/* @workspace has data. */
GtkWidget *adit_preprocess_tab_new(AditWorkspace *workspace);
