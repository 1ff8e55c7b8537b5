/* The inspector of the shared selection: its rows, and what can be done with them. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_SELECTED_ROWS (adit_selected_rows_get_type())
G_DECLARE_FINAL_TYPE(AditSelectedRows, adit_selected_rows, ADIT, SELECTED_ROWS, GtkBox)

GtkWidget *adit_selected_rows_new(AditWorkspace *workspace);
