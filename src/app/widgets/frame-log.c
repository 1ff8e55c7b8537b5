#include "app/widgets/frame-log.h"

static const char START_KEY[] = "adit-frame-start";

static void on_start(gint64 *start)
{
    *start = g_get_monotonic_time();
}

static void on_end(gint64 *start)
{
    g_printerr("frame %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", *start,
               g_get_monotonic_time() - *start);
}

void adit_log_frames(GdkFrameClock *clock)
{
    if (!g_getenv("ADIT_LOG_FRAMES") || g_object_get_data(G_OBJECT(clock), START_KEY))
        return;
    gint64 *start = g_new0(gint64, 1);
    g_object_set_data_full(G_OBJECT(clock), START_KEY, start, g_free);
    g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(on_start), start);
    g_signal_connect_data(clock, "after-paint", G_CALLBACK(on_end), start, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
