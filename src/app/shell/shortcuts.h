/* The keys, and the window that lists them. */
#pragma once

#include <adwaita.h>

void adit_shortcuts_install(GtkApplication *application);

GtkWindow *adit_shortcuts_window_new(GtkWindow *parent);
