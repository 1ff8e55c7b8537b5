/* Frame times, for the benchmark and for reports of a slow window. */
#pragma once

#include <gtk/gtk.h>

/* If ADIT_LOG_FRAMES is set, prints "frame START LENGTH" to standard error for each frame of
 * @clock: microseconds of the monotonic clock, from layout to the end of painting. */
void adit_log_frames(GdkFrameClock *clock);
