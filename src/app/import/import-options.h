/* A control for each of a reader's guesses. Emits "changed" (const char *id, const char *value). */
#pragma once

#include "engine/io/read.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_IMPORT_OPTIONS (adit_import_options_get_type())
G_DECLARE_FINAL_TYPE(AditImportOptions, adit_import_options, ADIT, IMPORT_OPTIONS, GtkBox)

/* Shows what the user has @chosen, and @guesses for the rest; hides what has no part. */
void adit_import_options_show(AditImportOptions *self, const AditSettings *chosen,
                              const AditGuesses *guesses);
