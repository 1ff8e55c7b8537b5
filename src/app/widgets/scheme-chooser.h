/* A button that opens the schemes of one kind, by family. Emits "changed" when the user picks. */
#pragma once

#include "engine/scheme/scheme.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_SCHEME_CHOOSER (adit_scheme_chooser_get_type())
G_DECLARE_FINAL_TYPE(AditSchemeChooser, adit_scheme_chooser, ADIT, SCHEME_CHOOSER, GtkWidget)

/* @name is its accessible name, and its label until a scheme is set. */
GtkWidget *adit_scheme_chooser_new(AditKind kind, const char *name);

/* NULL shows the name again. */
void adit_scheme_chooser_set(AditSchemeChooser *self, const AditScheme *scheme);
const AditScheme *adit_scheme_chooser_get(AditSchemeChooser *self);
