/* Shows and chooses the attribute to predict. The choice is an edit of the open data. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_CLASS_ROW (adit_class_row_get_type())
G_DECLARE_FINAL_TYPE(AditClassRow, adit_class_row, ADIT, CLASS_ROW, GtkBox)

GtkWidget *adit_class_row_new(AditWorkspace *workspace);
