/* What a window shows before it has data. */
#pragma once

#include <gtk/gtk.h>

#define ADIT_TYPE_WELCOME (adit_welcome_get_type())
G_DECLARE_FINAL_TYPE(AditWelcome, adit_welcome, ADIT, WELCOME, GtkWidget)
