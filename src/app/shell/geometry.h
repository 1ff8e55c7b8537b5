/* The size of the last window, kept in the settings. */
#pragma once

#include <gtk/gtk.h>

/* Gives @window the size that was kept, and keeps its own when it closes. */
void adit_remember_geometry(GtkWindow *window);
