/* Replays the steps of a run: play, step and scrub, over the objective's curve. It is hidden for a
 * run without steps. Emits "moved" when adit_timeline_run() is another. */
#pragma once

#include "app/widgets/view-stack.h"

#define ADIT_TYPE_TIMELINE (adit_timeline_get_type())
G_DECLARE_FINAL_TYPE(AditTimeline, adit_timeline, ADIT, TIMELINE, GtkWidget)

/* The views that show the steps. Playback waits for them, and their page is what is exported. */
void adit_timeline_follow(AditTimeline *self, AditViewStack *views);

/* Goes to the end of @run, which may be NULL, without emitting "moved". */
void adit_timeline_set_run(AditTimeline *self, const AditRun *run);

/* The run as it stands at the present step. */
const AditRun *adit_timeline_run(AditTimeline *self);

/* Goes to a step, counting from 0; past the last is the last. */
void adit_timeline_go_to(AditTimeline *self, gsize step);

/* Moves one step on or back. FALSE if there is none. */
gboolean adit_timeline_step(AditTimeline *self, gboolean forward);

/* The step that is showing, or that it is gliding to. */
gsize adit_timeline_goal(AditTimeline *self);
