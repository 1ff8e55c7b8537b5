/* Shows how a file is read, and lets the user correct each guess before it opens. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

void adit_import_dialog_present(GtkWindow *parent, const AditOrigin *origin);

/* Says why @origin was refused, and offers the dialog. */
void adit_import_offer(GtkWindow *parent, const AditOrigin *origin, const char *message);
