/* The widget for each type of option. Values pass as the option's text. */
#pragma once

#include "engine/scheme/settings.h"

#include <gtk/gtk.h>

/* Calls @changed with @listener after the user, or adit_control_set(), changes the value. */
GtkWidget *adit_control_new(const AditSettings *settings, const AditOption *option,
                            void (*changed)(GtkWidget *listener, GtkWidget *control),
                            GtkWidget *listener);

const AditOption *adit_control_option(GtkWidget *control);
void adit_control_set(GtkWidget *control, const AditSettings *settings, const AditTable *table);

/* Takes in what has been typed but not yet entered. */
void adit_control_commit(GtkWidget *control);

/* Free with g_free(). */
char *adit_control_value(GtkWidget *control);
