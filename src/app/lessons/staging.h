/* Makes the window show a step of a lesson. */
#pragma once

#include "app/shell/window.h"
#include "workspace/lesson-stage.h"

/* The workspace has the stage's data already. The run took @seconds, and is shown at @moment. */
void adit_show_stage(AditWindow *window, const AditStage *stage, double seconds, gsize moment);
