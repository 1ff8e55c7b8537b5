#include "workspace/activity.h"

#include "engine/base/i18n.h"

enum {
    TICK_MILLISECONDS = 100,
    SLOW_MICROSECONDS = 250000,
};

struct _AditActivity {
    GObject parent;
    GPtrArray *tasks; /* those whose result is still wanted */
    char *outcome;
    guint ticker;
};

G_DEFINE_FINAL_TYPE(AditActivity, adit_activity, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean tick(gpointer self)
{
    g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void announce(AditActivity *self)
{
    if (self->tasks->len == 0)
        g_clear_handle_id(&self->ticker, g_source_remove);
    else if (!self->ticker)
        self->ticker = g_timeout_add(TICK_MILLISECONDS, tick, self);
    tick(self);
}

static void on_owner_gone(gpointer data, GObject *owner)
{
    AditTask *task = data;
    task->owner = NULL;
    adit_task_cancel(task->slot);
}

static void detach(AditTask *task)
{
    if (task->owner)
        g_object_weak_unref(task->owner, on_owner_gone, task);
    *task->slot = NULL;
    task->slot = NULL;
    g_ptr_array_remove(task->activity->tasks, task);
}

void adit_task_cancel(AditTask **slot)
{
    AditTask *task = *slot;
    if (!task)
        return;
    adit_job_cancel(task->job);
    detach(task);
    announce(task->activity);
}

AditTask *adit_task_new(const AditTaskClass *class, GObject *owner)
{
    AditTask *task = g_malloc0(class->size);
    task->class = class;
    task->owner = owner;
    task->job = adit_job_new();
    return task;
}

static void work_in_thread(GTask *runner, gpointer source, gpointer data, GCancellable *cancellable)
{
    AditTask *task = data;
    GError *error = NULL;
    if (adit_job_check(task->job, &error) && task->class->work(task, task->job, &error))
        g_task_return_boolean(runner, TRUE);
    else
        g_task_return_error(runner, error);
}

static void note_outcome(const AditTask *task, const GError *error)
{
    AditActivity *self = task->activity;
    g_free(self->outcome);
    if (adit_error_is_stop(error) || adit_job_kept_partial(task->job))
        self->outcome = g_strdup_printf(_("Stopped: %s"), task->title);
    else if (error)
        self->outcome = g_strdup_printf(_("Failed: %s"), task->title);
    else
        self->outcome =
            g_strdup_printf(_("Finished: %s, %.2f s"), task->title, MAX(task->seconds, 0.01));
}

static void on_work_done(GObject *source, GAsyncResult *result, gpointer data)
{
    AditTask *task = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    task->seconds = (double)(g_get_monotonic_time() - task->started) / G_USEC_PER_SEC;
    if (task->slot) {
        detach(task);
        if (task->title)
            note_outcome(task, error);
        task->class->finish(task, error);
        announce(task->activity);
    }
    if (task->class->clear)
        task->class->clear(task);
    g_object_unref(task->activity);
    adit_job_free(task->job);
    g_free(task->title);
    g_free(task);
}

void adit_activity_start(AditActivity *self, AditTask *task, AditTask **slot, const char *title)
{
    adit_task_cancel(slot);
    *slot = task;
    task->slot = slot;
    task->activity = g_object_ref(self);
    task->title = g_strdup(title);
    task->started = g_get_monotonic_time();
    g_object_weak_ref(task->owner, on_owner_gone, task);
    g_ptr_array_add(self->tasks, task);

    g_autoptr(GTask) runner = g_task_new(NULL, NULL, on_work_done, task);
    g_task_set_task_data(runner, task, NULL);
    g_task_run_in_thread(runner, work_in_thread);
    announce(self);
}

void adit_activity_stop(AditActivity *self)
{
    for (guint i = 0; i < self->tasks->len; i++) {
        const AditTask *task = self->tasks->pdata[i];
        if (!task->unseen)
            adit_job_stop(task->job);
    }
}

void adit_activity_cancel(AditActivity *self)
{
    for (guint i = self->tasks->len; i-- > 0;) {
        const AditTask *task = self->tasks->pdata[i];
        if (!task->outlives_data)
            adit_task_cancel(task->slot);
    }
}

const AditTask *adit_activity_current(AditActivity *self)
{
    const AditTask *minor = NULL;
    for (guint i = self->tasks->len; i-- > 0;) {
        const AditTask *task = self->tasks->pdata[i];
        if (task->title)
            return task;
        if (!task->unseen && g_get_monotonic_time() - task->started > SLOW_MICROSECONDS)
            minor = task;
    }
    return minor;
}

gboolean adit_activity_is_idle(AditActivity *self)
{
    return self->tasks->len == 0;
}

gboolean adit_activity_is_saving(AditActivity *self)
{
    for (guint i = 0; i < self->tasks->len; i++)
        if (((const AditTask *)self->tasks->pdata[i])->outlives_data)
            return TRUE;
    return FALSE;
}

const char *adit_activity_outcome(AditActivity *self)
{
    return self->outcome ? self->outcome : "";
}

static void adit_activity_finalize(GObject *object)
{
    AditActivity *self = ADIT_ACTIVITY(object);
    g_ptr_array_unref(self->tasks);
    g_free(self->outcome);
    G_OBJECT_CLASS(adit_activity_parent_class)->finalize(object);
}

static void adit_activity_class_init(AditActivityClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_activity_finalize;
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_activity_init(AditActivity *self)
{
    self->tasks = g_ptr_array_new();
}

AditActivity *adit_activity_new(void)
{
    return g_object_new(ADIT_TYPE_ACTIVITY, NULL);
}
