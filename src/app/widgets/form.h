/* The form for any option table. Emits "changed" when the user changes a value. */
#pragma once

#include "engine/scheme/settings.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_FORM (adit_form_get_type())
G_DECLARE_FINAL_TYPE(AditForm, adit_form, ADIT, FORM, GtkWidget)

typedef enum {
    ADIT_FORM_COLUMN,  /* each option with its line of help; what a template gets */
    ADIT_FORM_COMPACT, /* a column with the help in tooltips */
    ADIT_FORM_BAR,     /* one line above a picture, with the advanced options in a popover */
} AditFormLayout;

GtkWidget *adit_form_new(AditFormLayout layout);

/* Shows @settings, without emitting "changed". @table, which may be NULL, has the attributes to
 * pick from; an option that names one which it lacks goes back to its default. */
void adit_form_set(AditForm *self, const AditSettings *settings, const AditTable *table);

/* The present values, which never change: the next edit makes new settings. NULL before any are
 * set. */
const AditSettings *adit_form_settings(AditForm *self);

/* Takes in what has been typed but not yet entered. */
void adit_form_commit(AditForm *self);

/* Shows @widget, such as a slider, under the option @id of whichever settings have it. @id is
 * static. */
void adit_form_add_under(AditForm *self, const char *id, GtkWidget *widget);

/* Folds the advanced options away under another title than "More options". */
void adit_form_set_more_title(AditForm *self, const char *title);

/* Where room is short, folds away more than the advanced options. @ids is static; NULL undoes it.
 */
void adit_form_fold_all_but(AditForm *self, const char *const *ids);
