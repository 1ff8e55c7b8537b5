/* Plays a lesson, and shows its text by the tabs. It is hidden while there is none, and emits
 * "changed" when adit_lesson_bar_step() is another. */
#pragma once

#include "workspace/lesson.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_LESSON_BAR (adit_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(AditLessonBar, adit_lesson_bar, ADIT, LESSON_BAR, GtkWidget)

/* Adds the actions "lesson", which takes an address, "open-lesson", "next-step" and
 * "previous-step" to the bar's window, which has its workspace, and the built-in lessons to @menu.
 */
void adit_lesson_bar_set_up(AditLessonBar *self, GMenu *menu);

/* Stands it beside the tabs, with which it shares a box, rather than above them. */
void adit_lesson_bar_set_upright(AditLessonBar *self, gboolean upright);

/* The step that is showing, or NULL. */
const AditLessonStep *adit_lesson_bar_step(AditLessonBar *self);

/* What a clicker does: steps the timeline, within the step's stretch if there is a lesson, and then
 * the lesson. */
void adit_lesson_bar_advance(AditLessonBar *self, gboolean forward);
