/* The layout of every tab: settings on the left, the picture in the centre, an inspector on the
 * right. In a template, set the properties "sidebar", "content" and "inspector". The sides have
 * fixed widths, and follow the window's "show-sidebar" and "show-inspector". */
#pragma once

#include <gtk/gtk.h>

#define ADIT_TYPE_PANES (adit_panes_get_type())
G_DECLARE_FINAL_TYPE(AditPanes, adit_panes, ADIT, PANES, GtkWidget)
