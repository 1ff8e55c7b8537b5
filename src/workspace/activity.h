/* Background work, and what the status bar says of it. Only a task's `work` leaves the main thread.
 */
#pragma once

#include "engine/base/job.h"
#include "workspace/signals.h"

#include <gio/gio.h>

#define ADIT_TYPE_ACTIVITY (adit_activity_get_type())
G_DECLARE_FINAL_TYPE(AditActivity, adit_activity, ADIT, ACTIVITY, GObject)

typedef struct AditTask AditTask;

typedef struct {
    gsize size; /* of the struct that begins with AditTask */
    /* Runs on a worker. It may use only the task's own members, never the owner. */
    gboolean (*work)(AditTask *task, const AditJob *job, GError **error);
    /* @error is NULL on success. It is not called for a task that was cancelled, so a stale result
     * is dropped; after the user's Stop it is called with ADIT_ERROR_STOPPED. */
    void (*finish)(AditTask *task, const GError *error);
    void (*clear)(AditTask *task);
} AditTaskClass;

struct AditTask {
    const AditTaskClass *class;
    AditJob *job;
    GObject *owner;
    char *title;
    gboolean outlives_data; /* such as saving: it goes on when other data is opened */
    gboolean unseen;        /* the status bar and Stop pass it by */
    double seconds;         /* set before `finish` */
    AditActivity *activity;
    AditTask **slot;
    gint64 started;
};

/* Emits "changed" when a task starts or ends, and ten times a second while any runs. */
AditActivity *adit_activity_new(void);

/* A zeroed task of the class's size, which is cancelled when @owner is disposed of. */
AditTask *adit_task_new(const AditTaskClass *class, GObject *owner);

/* Takes @task and keeps it in @slot, a member of the owner, until it ends; whatever was there is
 * cancelled. With a @title the status bar reports its end. Without, it is minor work such as
 * drawing, which shows only while it is slow. */
void adit_activity_start(AditActivity *self, AditTask *task, AditTask **slot, const char *title);

/* Cancels the task in @slot, if there is one. */
void adit_task_cancel(AditTask **slot);

/* The user's Stop, for every task. */
void adit_activity_stop(AditActivity *self);

/* Cancels every task but those that outlive the data. */
void adit_activity_cancel(AditActivity *self);

/* The task to show as running, or NULL. */
const AditTask *adit_activity_current(AditActivity *self);

gboolean adit_activity_is_idle(AditActivity *self);

/* Whether a file is being written. */
gboolean adit_activity_is_saving(AditActivity *self);

/* How the last titled task ended, such as "Finished: k-means, 0.02 s". */
const char *adit_activity_outcome(AditActivity *self);

static inline gboolean adit_error_is_stop(const GError *error)
{
    return g_error_matches(error, ADIT_ERROR, ADIT_ERROR_STOPPED);
}
