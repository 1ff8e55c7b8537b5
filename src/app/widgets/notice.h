/* A strip above a picture that says why it is missing or dimmed, with one-click remedies. */
#pragma once

#include "engine/run/run.h"

#include <gtk/gtk.h>

typedef struct {
    char *title;
    const char *action;
    char *target; /* the action's string parameter, or NULL */
} AditRemedy;

typedef struct {
    char *text;
    gboolean blocks; /* the request cannot run */
    AditRemedy remedies[2];
} AditNotice;

void adit_notice_clear(AditNotice *notice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditNotice, adit_notice_clear)

/* What keeps @request from running; the text is NULL if nothing does. Its remedies use the actions
 * "page.add-filter", "page.run-scheme" and "page.choose-test-file". */
AditNotice adit_notice_for_request(const AditRequest *request);

GtkWidget *adit_notice_widget_new(const AditNotice *notice);
