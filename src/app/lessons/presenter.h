/* Presenter mode, and the keys that a clicker sends. */
#pragma once

#include "app/lessons/lesson-bar.h"

/* Adds the action "present" to the window of @bar. While it is on, @header and @status_bar are
 * away. */
void adit_presenter_set_up(AditLessonBar *bar, GtkWidget *header, GtkWidget *status_bar);
