/* A dialog with a form, beside a picture of the data that its settings would give. */
#pragma once

#include "app/widgets/view-stack.h"
#include "workspace/workspace.h"

#include <adwaita.h>

#define ADIT_TYPE_PREVIEW_DIALOG (adit_preview_dialog_get_type())
G_DECLARE_FINAL_TYPE(AditPreviewDialog, adit_preview_dialog, ADIT, PREVIEW_DIALOG, AdwWindow)

typedef struct {
    AditSettings *settings;
    AditPipeline *base;   /* what a filter is applied to; else NULL */
    AditPipeline *result; /* this and the run are set by `make` */
    AditRun *run;         /* may stay NULL */
} AditPreview;

typedef struct {
    const char *accept_label; /* static, untranslated */
    /* Runs on a worker. */
    gboolean (*make)(AditPreview *preview, const AditJob *job, GError **error);
    void (*accept)(AditWorkspace *workspace, const AditPreview *preview);
} AditPreviewKind;

/* For the window of @widget. @base may be NULL. Set its settings, then present it. */
AditPreviewDialog *adit_preview_dialog_new(GtkWidget *widget, const AditPreviewKind *kind,
                                           const char *title, const AditPipeline *base);

/* @help is translated; NULL leaves it as it is. */
void adit_preview_dialog_set(AditPreviewDialog *self, const AditSettings *settings,
                             const char *help);
const AditSettings *adit_preview_dialog_settings(AditPreviewDialog *self);

/* Puts a widget above the help, or else below the form. */
void adit_preview_dialog_add(AditPreviewDialog *self, GtkWidget *widget, gboolean above);

AditViewStack *adit_preview_dialog_views(AditPreviewDialog *self);

/* Shows @message above the picture until the settings change. */
void adit_preview_dialog_warn(AditPreviewDialog *self, const char *message);

/* Such as "150 → 75 rows"; empty if the shape is the same. Free with g_free(). */
char *adit_describe_change(const AditTable *before, const AditTable *after);
