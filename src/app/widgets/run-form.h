/* What a tab will run: the scheme, its options, and how it is evaluated. Emits "changed" after the
 * user changes an option or the test file, and "scheme-changed" after they choose another scheme.
 */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_RUN_FORM (adit_run_form_get_type())
G_DECLARE_FINAL_TYPE(AditRunForm, adit_run_form, ADIT, RUN_FORM, GtkWidget)

/* Its Run button activates the action "page.run". */
void adit_run_form_set_up(AditRunForm *self, AditWorkspace *workspace, const AditScheme *first);

/* The request as it stands, whose members the form still owns. */
AditRequest adit_run_form_request(AditRunForm *self);

/* Shows the request's settings, and its setup and test rows unless the setup is NULL. It emits
 * nothing. */
void adit_run_form_fill(AditRunForm *self, const AditRequest *request);

/* Takes in what has been typed but not yet entered. */
void adit_run_form_commit(AditRunForm *self);

/* Asks for the test file; "changed" follows once it is read. */
void adit_run_form_choose_test_file(AditRunForm *self);

/* The same without asking. */
void adit_run_form_read_test_file(AditRunForm *self, GFile *file);

/* The file that a run's @test rows came from; NULL if they came with a workspace. */
GFile *adit_run_form_test_file(AditRunForm *self, const AditTable *test);

/* Adds a row of the tab's own, between the scheme's options and the evaluation's. */
void adit_run_form_add(AditRunForm *self, GtkWidget *widget);

/* As adit_form_add_under(), for the scheme's options. */
void adit_run_form_add_under(AditRunForm *self, const char *id, GtkWidget *widget);
