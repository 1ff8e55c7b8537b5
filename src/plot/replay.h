/* What is said and drawn of a run's steps, on the timeline and in its PDF. */
#pragma once

#include "plot/export.h"
#include "plot/view.h"

/* Such as "Step 3 of 12". Free with g_free(). */
char *adit_step_counter(const AditRun *run, gsize step);

/* What @step of @run did; @past is the run as it then stood. Free with g_free(). */
char *adit_step_sentence(const AditRun *run, gsize step, const AditRun *past);

/* The objective over the steps, without axes, marked at @position. */
void adit_draw_objective(const AditCanvas *canvas, const AditSteps *steps, double position,
                         AditRect bounds);

/* A PDF with a page a step. Each has the @views, as AditSettings, side by side; if none of them
 * suits the steps, the first view that does. */
gboolean adit_export_steps(const AditRun *run, const GPtrArray *views, GFile *file,
                           const AditJob *job, GError **error);
