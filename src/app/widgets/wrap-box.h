/* A row of children that continues on further lines when it runs out of width. */
#pragma once

#include <gtk/gtk.h>

#define ADIT_TYPE_WRAP_BOX (adit_wrap_box_get_type())
G_DECLARE_FINAL_TYPE(AditWrapBox, adit_wrap_box, ADIT, WRAP_BOX, GtkWidget)

/* Children are added with gtk_widget_set_parent(), and spaced by their margins. */
GtkWidget *adit_wrap_box_new(void);
