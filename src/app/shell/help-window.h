/* The manual, in a window of its own. */
#pragma once

#include <adwaita.h>

#define ADIT_TYPE_HELP_WINDOW (adit_help_window_get_type())
G_DECLARE_FINAL_TYPE(AditHelpWindow, adit_help_window, ADIT, HELP_WINDOW, AdwWindow)

/* Opens the one help window at @link, such as "files.md#limits"; at the first page if there is no
 * such page. */
void adit_help_show(const char *link);
