/* Save and Save As, and the question before unsaved work is closed or replaced. */
#pragma once

#include "app/shell/window.h"
#include "workspace/workspace.h"

/* Adds the actions to @window, which has its workspace. */
void adit_saving_set_up(AditWindow *window);

/* Writes a window's workspace as it stood when the task was made. */
typedef struct {
    AditTask task;
    AditDocument *document;
    GFile *file;
    guint revision;
} AditSaveTask;

AditSaveTask *adit_save_task_new(const AditTaskClass *class, GObject *owner, AditWindow *window,
                                 GFile *file);
gboolean adit_save_task_work(AditTask *task, const AditJob *job, GError **error);
void adit_save_task_clear(AditTask *task);
