#include "cli/progress.h"

#include "engine/base/number.h"

#include <stdio.h>
#include <unistd.h>

enum {
    INTERVAL_MICROSECONDS = 200000,
};

static GThread *thread;
static GAsyncQueue *hide_requests;

static gpointer show_until_hidden(gpointer job)
{
    while (!g_async_queue_timeout_pop(hide_requests, INTERVAL_MICROSECONDS))
        fprintf(stderr, "\r%s\033[K", adit_share_shown(adit_job_progress(job)).text);
    fputs("\r\033[K", stderr);
    return NULL;
}

void adit_progress_show(const AditJob *job)
{
    if (!isatty(STDERR_FILENO))
        return;
    hide_requests = g_async_queue_new();
    thread = g_thread_new("progress", show_until_hidden, (gpointer)job);
}

void adit_progress_hide(void)
{
    if (!thread)
        return;
    g_async_queue_push(hide_requests, thread);
    g_clear_pointer(&thread, g_thread_join);
    g_clear_pointer(&hide_requests, g_async_queue_unref);
}
