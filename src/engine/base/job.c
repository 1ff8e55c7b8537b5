#include "engine/base/job.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"

enum {
    PROGRESS_UNITS = 1 << 20,
    MAX_WARNINGS = 50,
};

typedef enum {
    RUNNING,
    STOPPING,
    CANCELLED,
} State;

struct AditJobShared {
    gint state;
    gint progress;
    gint kept_partial;
    GMutex lock; /* guards the rest */
    GPtrArray *warnings;
    GStrv suggestion;
    GArray *phases;
    guint phase;
    gint64 phase_start;
};

AditJob *adit_job_new(void)
{
    AditJobShared *shared = g_new0(AditJobShared, 1);
    g_mutex_init(&shared->lock);
    shared->warnings = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    shared->phases = g_array_new(FALSE, FALSE, sizeof(AditPhase));
    g_array_append_vals(shared->phases, &(AditPhase){"load", 0}, 1);
    shared->phase_start = g_get_monotonic_time();

    AditJob *job = g_new(AditJob, 1);
    *job = (AditJob){.shared = shared,
                     .seed = 1,
                     .threads = g_get_num_processors(),
                     .memory_budget = adit_memory_budget(),
                     .progress_span = 1};
    return job;
}

void adit_job_free(AditJob *job)
{
    g_mutex_clear(&job->shared->lock);
    g_ptr_array_unref(job->shared->warnings);
    g_strfreev(job->shared->suggestion);
    g_array_unref(job->shared->phases);
    g_free(job->shared);
    g_free(job);
}

AditJob adit_job_part(const AditJob *job, double begin, double end)
{
    AditJob part = *job;
    part.steps = NULL;
    part.may_keep_partial = FALSE;
    part.progress_begin += begin * job->progress_span;
    part.progress_span *= end - begin;
    return part;
}

AditJob adit_job_aside(const AditJob *job)
{
    return adit_job_part(job, 0, 0);
}

void adit_job_set_progress(const AditJob *job, double fraction)
{
    const double overall = job->progress_begin + CLAMP(fraction, 0, 1) * job->progress_span;
    const gint wanted = (gint)(overall * PROGRESS_UNITS);
    gint seen = g_atomic_int_get(&job->shared->progress);
    while (seen < wanted &&
           !g_atomic_int_compare_and_exchange(&job->shared->progress, seen, wanted))
        seen = g_atomic_int_get(&job->shared->progress);
}

double adit_job_progress(const AditJob *job)
{
    return (double)g_atomic_int_get(&job->shared->progress) / PROGRESS_UNITS;
}

void adit_job_stop(const AditJob *job)
{
    g_atomic_int_compare_and_exchange(&job->shared->state, RUNNING, STOPPING);
}

void adit_job_cancel(const AditJob *job)
{
    g_atomic_int_set(&job->shared->state, CANCELLED);
}

gboolean adit_job_is_stopping(const AditJob *job)
{
    return g_atomic_int_get(&job->shared->state) != RUNNING;
}

gboolean adit_job_check(const AditJob *job, GError **error)
{
    return !adit_job_is_stopping(job) || adit_fail(error, ADIT_ERROR_STOPPED, _("Stopped"));
}

gboolean adit_job_keep_partial(const AditJob *job, GError **error)
{
    if (!job->may_keep_partial || !error ||
        !g_error_matches(*error, ADIT_ERROR, ADIT_ERROR_STOPPED) ||
        !g_atomic_int_compare_and_exchange(&job->shared->state, STOPPING, RUNNING))
        return FALSE;
    g_clear_error(error);
    g_atomic_int_set(&job->shared->kept_partial, TRUE);
    adit_job_warn(job, _("Stopped early; this is the result so far"));
    return TRUE;
}

gboolean adit_job_kept_partial(const AditJob *job)
{
    return g_atomic_int_get(&job->shared->kept_partial);
}

gboolean adit_job_afford(const AditJob *job, double bytes, GError **error)
{
    if (bytes <= (double)job->memory_budget)
        return TRUE;
    g_autofree char *needed = g_format_size((guint64)MIN(bytes, 1e19));
    g_autofree char *budget = g_format_size(job->memory_budget);
    return adit_fail(error, ADIT_ERROR_LIMIT,
                     _("This needs about %s of memory, and the limit is %s"), needed, budget);
}

void adit_job_warn(const AditJob *job, const char *format, ...)
{
    if (job->silent)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    GPtrArray *warnings = job->shared->warnings;
    g_mutex_lock(&job->shared->lock);
    if (warnings->len == MAX_WARNINGS)
        g_ptr_array_add(warnings, g_strdup(_("There are more warnings than these")));
    else if (warnings->len < MAX_WARNINGS &&
             !g_ptr_array_find_with_equal_func(warnings, text, g_str_equal, NULL))
        g_ptr_array_add(warnings, g_steal_pointer(&text));
    g_mutex_unlock(&job->shared->lock);
}

void adit_job_suggest(const AditJob *job, const char *title, const char *options)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->shared->lock);
    g_strfreev(job->shared->suggestion);
    job->shared->suggestion = g_strdupv((char *[]){(char *)title, (char *)options, NULL});
}

GStrv adit_job_dup_suggestion(const AditJob *job)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->shared->lock);
    return g_strdupv(job->shared->suggestion);
}

GStrv adit_job_dup_warnings(const AditJob *job)
{
    const GPtrArray *warnings = job->shared->warnings;
    g_mutex_lock(&job->shared->lock);
    GStrv copy = warnings->len ? g_strdupv((char **)warnings->pdata) : g_new0(char *, 1);
    g_mutex_unlock(&job->shared->lock);
    return copy;
}

static void book_elapsed_time(AditJobShared *shared)
{
    const gint64 now = g_get_monotonic_time();
    g_array_index(shared->phases, AditPhase, shared->phase).seconds +=
        (double)(now - shared->phase_start) / G_USEC_PER_SEC;
    shared->phase_start = now;
}

void adit_job_enter_phase(const AditJob *job, const char *name)
{
    AditJobShared *shared = job->shared;
    g_mutex_lock(&shared->lock);
    book_elapsed_time(shared);
    shared->phase = 0;
    while (shared->phase < shared->phases->len &&
           !g_str_equal(g_array_index(shared->phases, AditPhase, shared->phase).name, name))
        shared->phase++;
    if (shared->phase == shared->phases->len)
        g_array_append_vals(shared->phases, &(AditPhase){name, 0}, 1);
    g_mutex_unlock(&shared->lock);
}

GArray *adit_job_dup_phases(const AditJob *job)
{
    g_mutex_lock(&job->shared->lock);
    book_elapsed_time(job->shared);
    GArray *copy = g_array_copy(job->shared->phases);
    g_mutex_unlock(&job->shared->lock);
    return copy;
}
