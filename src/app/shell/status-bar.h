/* The window's last line: progress and Stop, how the last job ended, the data's size, the
 * selection. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_STATUS_BAR (adit_status_bar_get_type())
G_DECLARE_FINAL_TYPE(AditStatusBar, adit_status_bar, ADIT, STATUS_BAR, GtkWidget)

void adit_status_bar_watch(AditStatusBar *self, AditWorkspace *workspace);
