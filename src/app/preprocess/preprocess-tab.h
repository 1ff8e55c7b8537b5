/* The Preprocess tab. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_PREPROCESS_TAB (adit_preprocess_tab_get_type())
G_DECLARE_FINAL_TYPE(AditPreprocessTab, adit_preprocess_tab, ADIT, PREPROCESS_TAB, GtkWidget)

/* @workspace has data. */
GtkWidget *adit_preprocess_tab_new(AditWorkspace *workspace);

/* Adds the actions "generate" and "paint" to @window, which has its workspace. */
void adit_making_set_up(GtkApplicationWindow *window);
