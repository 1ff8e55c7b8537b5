/* The main window: one workspace, and the five tabs over it. */
#pragma once

#include <adwaita.h>

#define ADIT_TYPE_WINDOW (adit_window_get_type())
G_DECLARE_FINAL_TYPE(AditWindow, adit_window, ADIT, WINDOW, AdwApplicationWindow)

AditWindow *adit_window_new(GtkApplication *application);

/* The tab with @id, such as "cluster", which is made when it is first wanted. NULL if there is no
 * such tab, or no data. The action "win.tab" shows one. */
GtkWidget *adit_window_tab(AditWindow *self, const char *id);

gboolean adit_window_has_made_tab(AditWindow *self, const char *id);

/* The name of the workspace file, or else of the data, which there must be. Free with g_free(). */
char *adit_window_dup_name(AditWindow *self);

/* The id of the tab that is showing. */
const char *adit_window_current_tab(AditWindow *self);
