/* All that Classify, Associate and Cluster share: the form, Run, the history, the scores, the views
 * and the timeline. A tab holds one, and adds its own pages and inspector. Emits "shown" when
 * adit_run_page_entry() or the scene is another. */
#pragma once

#include "app/widgets/history-list.h"
#include "app/widgets/run-form.h"
#include "app/widgets/timeline.h"
#include "app/widgets/view-stack.h"

#define ADIT_TYPE_RUN_PAGE (adit_run_page_get_type())
G_DECLARE_FINAL_TYPE(AditRunPage, adit_run_page, ADIT, RUN_PAGE, GtkWidget)

/* @first is the id of the scheme that it starts with. The last page of its views is "text". */
GtkWidget *adit_run_page_new(AditWorkspace *workspace, const char *first, AditPlaces place);

AditRunForm *adit_run_page_form(AditRunPage *self);
AditHistoryList *adit_run_page_history(AditRunPage *self);
AditTimeline *adit_run_page_timeline(AditRunPage *self);

/* Its scene has the run as it stands at the timeline's step, and the other runs of the history. */
AditViewStack *adit_run_page_views(AditRunPage *self);

/* It shows while there is a run. */
void adit_run_page_set_inspector(AditRunPage *self, GtkWidget *inspector);

/* The finished run that is showing, or NULL. */
const AditEntry *adit_run_page_entry(AditRunPage *self);

/* Shows an entry of the history, and its settings in the form. */
void adit_run_page_show(AditRunPage *self, const AditEntry *entry);

/* As adit_run_form_fill(), without running. */
void adit_run_page_fill(AditRunPage *self, const AditRequest *request);

/* As the Run button does. */
void adit_run_page_run(AditRunPage *self);

/* Runs the form as a draft, however long the last run took. */
void adit_run_page_run_draft(AditRunPage *self);

/* Changes some options, such as "k=4", and runs as a draft: one that the next draft replaces. A
 * model that can adjust itself is not fitted again. */
void adit_run_page_change(AditRunPage *self, const char *options);

/* Puts a scheme string in the form and runs it. @setup, such as "test=training", may be NULL. */
gboolean adit_run_page_run_scheme(AditRunPage *self, const char *scheme, const char *setup,
                                  GError **error);
